# Every target does its own set-up, from cargo, make and Python alone.
PYTHON ?= python3
PYTHONS ?= python3.11 python3.13
VENV ?= .venv
# Compilers and Pythons for other systems, some gigabytes in all.
TOOLS ?= $(HOME)/.cache/snakes
BIN := $(VENV)/bin
export VIRTUAL_ENV := $(abspath $(VENV))
export PYO3_PYTHON := $(VIRTUAL_ENV)/bin/python

.PHONY: run test lint bench notebook build dist test-install test-wheel

run: build
	$(BIN)/snakes play 20 5
	$(BIN)/snakes simulate 100 5 --games 10000000

test: lint
	cargo test --locked
	$(BIN)/pytest

lint: build $(VENV)/group-lint $(VENV)/group-test
	cargo fmt --version && cargo clippy --version || rustup component add rustfmt clippy
	cargo fmt --check
	cargo clippy --locked --all-targets --all-features -- -D warnings
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest snakes._native
	if command -v actionlint; then actionlint; fi

bench: build $(VENV)/group-bench
	$(BIN)/python benches/run.py $(ONLY)

notebook: build $(VENV)/group-notebook
	$(BIN)/jupyter lab notebooks

dist: $(VENV)/group-build
	rm -rf dist
	$(BIN)/maturin build --release --locked --out dist
	$(BIN)/maturin sdist --out dist

# The git URL gives the last commit, not the working tree.
test-install: dist
	for source in "$(CURDIR)"/dist/* "git+file://$(CURDIR)"; do \
		sh tests/installed.sh $(PYTHON) "$$source" || exit; done

test-wheel: dist
	for python in $(PYTHONS); do \
		sh tests/installed.sh $$python "$(CURDIR)"/dist/*.whl --pytest || exit; done

build: $(VENV)/group-build
	$(BIN)/maturin develop --release --locked --quiet > /dev/null

$(VENV)/group-%: pyproject.toml | $(VENV)/ready
	$(BIN)/python -m pip install --quiet --group $*
	touch $@

# Dependency groups need pip 25.1.
$(VENV)/ready:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	touch $@
