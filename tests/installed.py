"""The build under test, installed into a temporary folder."""
import atexit
import functools
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import PROGRAM

BUILD = Path(PROGRAM).parent


@functools.cache
def _option(name):
    options = json.loads((BUILD / "meson-info" / "intro-buildoptions.json").read_text())
    return next(option["value"] for option in options if option["name"] == name)


@functools.cache
def prefix():
    stage = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, stage)
    subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", stage],
                   check=True)
    return Path(stage + _option("prefix"))


def pkg_config_environment():
    """Lets pkg-config find the installed library. CFLAGS holds the build's sanitizers, if any."""
    sanitizers = _option("b_sanitize")
    return {**os.environ, "PKG_CONFIG_PATH": str(prefix() / _option("libdir") / "pkgconfig"),
            "CFLAGS": "" if sanitizers == "none" else f"-fsanitize={sanitizers}"}
