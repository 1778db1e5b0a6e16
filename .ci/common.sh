# Sourced by the other scripts. It leaves them at the top of the repository.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
kernels=(src/nqueens/_native/kernels/*.c)
modules=($(cd src/nqueens && ls _core.pyx _native/*.pyx | sed 's/\.pyx$//'))

# Only here are the cross compilers, emulators and Wine known to be one apt-get away.
on_reference_host() {
    [ "$(uname -sm)" = "Linux x86_64" ] && grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release
}

# skip WHAT WHY: note it for the summary of `run_scripts`. The reference host may skip nothing.
skip() {
    if on_reference_host; then
        echo "cannot run $1: $2" >&2
        exit 1
    fi
    echo "skipped $1: $2" | tee -a "${SKIPPED:-/dev/null}"
}

# apt_install PACKAGE...: install whichever are missing.
apt_install() {
    dpkg -s "$@" &>/dev/null && return
    local sudo
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    (
        flock 9 # Two scripts that run side by side must take turns with apt.
        $sudo apt-get update -qq
        $sudo env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "$@" >/dev/null
    ) 9<"$root/.ci/common.sh"
}

# use_ccache: from now on, take C that has already been compiled from a cache.
use_ccache() {
    on_reference_host || return 0
    apt_install ccache
    export PATH=/usr/lib/ccache:$PATH CCACHE_DIR=$work/ccache CCACHE_NOHASHDIR=1
}

# run_script NAME: run a script of this folder, and print its output in one piece at the end.
run_script() {
    local log=$work/$1.log outcome=passed
    bash ".ci/$1" &>"$log" </dev/null || outcome=FAILED
    printf '\n== .ci/%s\n%s\n' "$1" "$(cat "$log")"
    echo ".ci/$1 $outcome in $SECONDS s" | tee -a "$work/outcomes"
    [ $outcome = passed ]
}

# run_scripts NAME...: run these scripts, two at a time, and fail if any of them fails.
# Name the longest first, so that the last two end together.
run_scripts() {
    local status=0
    export -f run_script
    printf '%s\n' "$@" | work=$work SKIPPED=$work/outcomes \
        xargs -n 1 -P 2 bash -c 'run_script "$0"' || status=1
    printf '\n== Summary, after %d s\n' "$SECONDS"
    cat "$work/outcomes"
    return $status
}

# foreign_python PLATFORM FOLDER: fetch conda-forge's Python for another system.
foreign_python() {
    CONDA_OVERRIDE_OSX=11.0 quietly micromamba create -qy -p "$2" --platform "$1" \
        --override-channels -c conda-forge python=3.12
}

# cythonize OPTION...: write each module's C under $work/c, with a Cython of its own if need be.
cythonize() {
    if ! cython --version &>/dev/null; then
        python3 -m venv "$work/cython"
        "$work/cython/bin/pip" install -q "Cython>=3.1"
        local PATH=$work/cython/bin:$PATH
    fi
    mkdir -p "$work/c/_native"
    for module in "${modules[@]}"; do
        cython "$@" -I src "src/nqueens/$module.pyx" -o "$work/c/$module.c"
    done
}

# compile_modules PACKAGE SUFFIX KERNELS COMMAND...: compile that C into a copy of the package.
# KERNELS names the C files to link into the module that holds the kernels.
compile_modules() {
    local module extra
    for module in "${modules[@]}"; do
        extra=$([ "$module" != _native/support ] || echo "$3")
        "$4" "$work/c/$module.c" $extra "${@:5}" -Isrc/nqueens -DPy_LIMITED_API=0x030B0000 \
            -shared -o "$1/$module$2"
    done
}

# install_extras EXTRAS: install the package in a new environment, and use that from now on.
install_extras() {
    python3 -m venv "$work/extras"
    export PATH=$work/extras/bin:$PATH
    copy_source "$work/extras/source"
    pip install -q "$work/extras/source[$1]"
}

# use_extras EXTRAS MODULE...: unless Python has these modules, install those extras.
use_extras() {
    python3 -c "import nqueens._core, $(IFS=,; echo "${*:2}")" &>/dev/null || install_extras "$1"
}

# quietly COMMAND...: run it, and show what it printed only if it fails.
quietly() {
    local log
    log=$(mktemp "$work/log.XXXXXX")
    "$@" &>"$log" || { cat "$log"; return 1; }
}

# copy_source FOLDER: copy what a build needs, since other checks may build in the checkout.
copy_source() {
    mkdir "$1"
    # Status 1 only means that a folder changed meanwhile, as when a test writes bytecode.
    tar -cf "$1.tar" --exclude='*.so' --exclude='*.egg-info' --exclude=__pycache__ \
        benchmarks docs examples src tests LICENSE MANIFEST.in ./*.md pyproject.toml setup.py || [ $? = 1 ]
    tar -xf "$1.tar" -C "$1"
}

# requirements EXTRA...: print the packages that these extras need.
requirements() {
    local extra
    for extra in "$@"; do setting "project['optional-dependencies']['$extra']"; done
}

# setting EXPRESSION: print part of pyproject.toml. A list is printed an item to a line.
setting() {
    python3 -c "import sys, tomllib
toml = tomllib.load(sys.stdin.buffer)
wheels, project = toml['tool']['cibuildwheel'], toml['project']
value = $1
print(*[value] if isinstance(value, str) else value, sep='\n')" <"$root/pyproject.toml" | tr -d '\r'
}
