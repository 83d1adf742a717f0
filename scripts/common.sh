# shellcheck shell=sh
# Sourced by the scripts beside it. Whatever it prints goes to standard error.

root=$(cd "$(dirname "$0")/.." && pwd)

# install_missing PACKAGE[=COMMAND]...
# A package counts as present if its command is. Only Debian's family is served.
install_missing() {
    command -v apt-get >/dev/null || return 0
    missing=
    for entry in "$@"; do
        package=${entry%=*}
        case $entry in *=*) command -v "${entry#*=}" >/dev/null && continue ;; esac
        state=$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | head -n 1)
        [ "$state" = installed ] || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing:$missing" >&2
    # One broken source among apt's must not stop the packages that the others offer.
    apt_get update </dev/null >&2 || true
    offered=
    for package in $missing; do
        if LC_ALL=C apt-cache policy "$package" | grep -q 'Candidate: [0-9]'; then
            offered="$offered $package"
        else
            echo "apt's sources do not offer $package; going on without it" >&2
        fi
    done
    # shellcheck disable=SC2086 # one word for each package
    apt_get install -y --no-install-recommends $offered </dev/null >&2
}

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_build_tools [PACKAGE[=COMMAND]...]: what the build needs, and on Debian the packages named.
install_build_tools() {
    if ! command -v apt-get >/dev/null && command -v brew >/dev/null; then
        brew install llvm meson ninja pkgconf glib cjson </dev/null >&2
    fi
    install_missing gcc=cc libc6-dev meson=meson ninja-build=ninja pkg-config=pkg-config \
        libclang-dev libglib2.0-dev libcjson-dev "$@"
}

# Shows a command's output only if it fails.
quietly() {
    output=$("$@" 2>&1 </dev/null) || {
        printf '%s\n' "$output" >&2
        return 1
    }
}

# Brings build/rewrite-scan up to date. Installs packages only if the build cannot be set up.
build_program() {
    if [ ! -f "$root/build/build.ninja" ]; then
        echo "Building rewrite-scan in $root/build" >&2
        if ! meson setup "$root/build" "$root" >/dev/null 2>&1 </dev/null; then
            install_build_tools python3=python3 || echo "Installing the build's packages failed" >&2
            quietly meson setup "$root/build" "$root" || return
        fi
    fi
    quietly ninja -C "$root/build" rewrite-scan
}

# install_node_modules FOLDER: again whenever its lock file changes.
install_node_modules() {
    cmp -s "$root/$1/package-lock.json" "$root/$1/node_modules/.installed-lock.json" && return
    (cd "$root/$1" && quietly npm ci && cp package-lock.json node_modules/.installed-lock.json)
}
