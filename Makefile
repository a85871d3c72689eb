# Every target does its own set-up, from cargo, make and Python alone.
PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
export VIRTUAL_ENV := $(abspath $(VENV))
export PYO3_PYTHON := $(BIN)/python

.PHONY: run test lint bench build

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

bench: build $(VENV)/group-bench
	$(BIN)/python benches/run.py $(ONLY)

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
