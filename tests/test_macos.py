"""What a Mac user runs first, against a mock of Homebrew."""
import hashlib
import os
import re
import shutil
import subprocess
import tarfile
import unittest
from pathlib import Path

from support import PROGRAM, ROOT, ScratchCase

# Enough of Homebrew's Formula to load one and run its test block.
FORMULA_RUNNER = r"""
require "json"
require "pathname"
class Formula
  class << self
    attr_reader :checks
    def desc(*) end
    def url(*) end
    def sha256(*) end
    def depends_on(what) = puts(what.is_a?(Hash) ? what.flatten.join(" ") : what)
    def test(&block) = @checks = block
  end
  def testpath = Pathname.pwd
  def bin = Pathname(ARGV[1])
  def shell_output(command) = IO.popen(command.split, &:read)
  def assert_equal(expected, found) = expected == found ? puts("passed") : abort(found.inspect)
end
load ARGV[0]
RewriteScan.new.instance_eval(&RewriteScan.checks)
"""


class Homebrew(ScratchCase):
    def mock_brew(self, body=""):
        self.log = self.folder / "log"
        self.write("bin/brew", f'#!/bin/sh\necho "$*" >>{self.log}\n{body}\n').chmod(0o755)

    def test_the_formula_needs_llvm_only_to_build_and_passes_its_test(self):
        done = subprocess.run(["ruby", "-e", FORMULA_RUNNER, ROOT / "packaging" / "rewrite-scan.rb",
                               Path(PROGRAM).parent], cwd=self.folder, capture_output=True,
                              text=True)
        lines = done.stdout.splitlines()
        self.assertEqual((lines[0], lines[-1]), ("llvm build", "passed"), done.stderr)

    @unittest.skipUnless((ROOT / ".git").exists(), "needs a clone")
    def test_brew_install_makes_a_tap_with_the_checkout_in_it(self):
        tap = self.folder / "tap"
        self.mock_brew(f'case $1 in --repository) echo {tap} ;; '
                       f'tap-new) mkdir -p {tap}/Formula ;; esac')
        subprocess.run([ROOT / "scripts" / "brew-install"], check=True,
                       env=os.environ | {"PATH": f"{self.folder}/bin:{os.environ['PATH']}"})
        formula = (tap / "Formula" / "rewrite-scan.rb").read_text()
        archive = Path(re.search(r'url "file://(.*)"', formula)[1])
        self.assertIn(f'sha256 "{hashlib.sha256(archive.read_bytes()).hexdigest()}"', formula)
        with tarfile.open(archive) as packed:
            self.assertIn(archive.name.replace(".tar.gz", "/meson.build"), packed.getnames())
        self.assertIn("reinstall --build-from-source", self.log.read_text())

    def test_run_installs_with_brew_and_shows_mesons_error(self):
        self.mock_brew()
        self.write("bin/meson", "#!/bin/sh\necho 'ERROR: no luck'\nexit 1\n").chmod(0o755)
        for tool in ("dirname", "env", "id"):
            (self.folder / "bin" / tool).symlink_to(shutil.which(tool))
        shutil.copytree(ROOT / "scripts", self.folder / "scripts")
        done = subprocess.run([self.folder / "scripts" / "run"], capture_output=True, text=True,
                              env={"PATH": str(self.folder / "bin")})
        self.assertRegex(self.log.read_text(), "^install .*llvm.*glib")
        self.assertEqual(done.returncode, 2)
        self.assertIn("ERROR: no luck", done.stderr)
