#!/bin/sh
# Installs the package into an empty environment outside the checkout, and uses it there.
# usage: installed.sh PYTHON SOURCE [PYTEST ARGUMENTS, to run the tests too]
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset VIRTUAL_ENV PYO3_PYTHON

"$1" -m venv "$scratch/venv"
cd "$scratch"
echo "== $(venv/bin/python --version), $2"
venv/bin/python -m pip install --quiet "$2"
venv/bin/snakes simulate 100 5
cp "$project/tests/support/plain_homework.py" plain_du3.py
venv/bin/snakes check plain_du3.py

shift 2
if [ $# -gt 0 ]; then
    venv/bin/python -m pip install --quiet "pip>=25.1"
    venv/bin/python -m pip install --quiet --group "$project/pyproject.toml:test"
    PATH="$scratch/venv/bin:$PATH" venv/bin/pytest --quiet "$@" "$project/tests"
fi
