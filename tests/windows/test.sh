#!/usr/bin/env bash
# Installs the wheel from build.sh into a Windows Python, and runs pytest on it under Wine.
# usage: test.sh TOOLS PIP VERSION [PYTEST ARGUMENTS], from the root of the checkout
set -euo pipefail
tools=$1 pip=$2 version=$3
shift 3
here=$(dirname "$0")
python=$tools/python$version

export WINEPREFIX="$tools/wine$version" WINEDEBUG=-all LANG=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,wbemprox,winedbg.exe=;ucrtbase=n,b'
# Without bytecode, each of the grader's children would compile all that it imports.
unset VIRTUAL_ENV PYO3_PYTHON PYTHONDONTWRITEBYTECODE
venv=$WINEPREFIX/drive_c/venv
trap 'wineserver --kill || true' EXIT

# Python cannot start under Wine unless its standard streams are pipes.
piped() {
    true | wine "$@" 2>&1 | cat
}

if [ ! -f "$python/python.exe" ]; then
    CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$python" \
        --platform win-64 --channel conda-forge "python=$version"
fi
prng=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -f "$prng" ]; then
    wineboot --init
    wine winecfg -v win10
    wineserver --kill
    x86_64-w64-mingw32-gcc -shared -o "$prng" "$here/prng.c" -ladvapi32
fi
# Wine's services start now, so that they do not inherit a pipe and hold it open.
wineserver --persistent < /dev/null > /dev/null 2>&1
wine cmd /c exit < /dev/null > /dev/null 2>&1

if ! cmp -s pyproject.toml "$venv/pyproject.toml"; then
    rm -rf "$venv"
    PYTHONPATH=$here piped "$python/python.exe" -m venv --without-pip 'C:\venv'
    # This pip reads the markers as on Linux, so it is told of the packages only Windows needs.
    "$pip" install --quiet --target "$venv/Lib/site-packages" --no-compile --only-binary :all: \
        --platform win_amd64 --python-version "$version" \
        --group test "$tools"/dist/*.whl pip colorama tzdata
    cp pyproject.toml "$venv"
fi
cp "$here/sitecustomize.py" "$venv/Lib/site-packages"
# Installing under Wine also makes snakes.exe.
piped "$venv/Scripts/python.exe" -m pip install --quiet --no-index --no-deps --force-reinstall \
    "Z:$(echo "$tools"/dist/*.whl)"

piped "$venv/Scripts/snakes.exe" simulate 100 5
piped "$venv/Scripts/python.exe" -m pytest -p no:cacheprovider "$@"
