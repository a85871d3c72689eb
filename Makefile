# Every target does its own set-up, from cargo, make and Python alone. Only those that test other
# systems and Pythons need more: micromamba, and Debian's packages.
PYTHON ?= python3
PYTHONS ?= 3.11 3.12 3.13 3.14 3.15
WINDOWS_PYTHONS ?= 3.11 3.14
# More arguments for pytest, such as PYTEST="-k pig".
PYTEST ?=
VENV ?= .venv
# Compilers and Pythons for other systems, some gigabytes in all.
TOOLS ?= $(HOME)/.cache/snakes
BIN := $(VENV)/bin
ALL_CORES := --numprocesses auto --dist worksteal
export VIRTUAL_ENV := $(abspath $(VENV))
export MATURIN_NO_MISSING_BUILD_BACKEND_WARNING := 1
export PYO3_PYTHON := $(VIRTUAL_ENV)/bin/python

.PHONY: run test lint bench notebook docs build guest dist test-install test-wheel test-windows test-arm

run: build
	$(BIN)/snakes play 20 5
	$(BIN)/snakes simulate 100 5 --games 10000000

test: lint
	cargo test --locked
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest $(ALL_CORES) $(PYTEST)

lint: build $(VENV)/group-lint $(VENV)/group-test
	cargo fmt --version && cargo clippy --version || rustup component add rustfmt clippy
	cargo fmt --check
	cargo clippy --locked --all-targets --all-features -- -D warnings
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest snakes._native
	if command -v actionlint; then actionlint; fi

bench: build $(VENV)/group-bench
	$(BIN)/python benches/run.py $(ONLY)

# Served from the root, so that the notebooks' links to the manual open.
notebook: build $(VENV)/group-notebook
	$(BIN)/jupyter lab --LabApp.default_url=/lab/tree/notebooks

docs: build $(VENV)/group-docs
	rm -rf reference
	$(BIN)/python docs/reference.py reference
	@echo "Open reference/index.html"

dist: guest
	rm -rf dist
	$(BIN)/maturin build --release --locked --out dist
	$(BIN)/maturin sdist --out dist

# The git URL gives the last commit, not the working tree.
test-install: dist
	for source in "$(CURDIR)"/dist/* "git+file://$(CURDIR)"; do \
		sh tests/installed.sh $(PYTHON) "$$source" || exit; done

test-wheel: dist $(PYTHONS:%=$(TOOLS)/python%/bin/python)
	for python in $(filter-out dist,$^); do \
		sh tests/installed.sh $$python "$(CURDIR)"/dist/*.whl $(ALL_CORES) $(PYTEST) || exit; done

$(TOOLS)/python%/bin/python:
	micromamba create --quiet --yes --prefix $(TOOLS)/python$* --channel conda-forge python=$*

test-windows: guest
	command -v wine && command -v x86_64-w64-mingw32-gcc || { apt-get update && \
		apt-get install --yes --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32; }
	sh tests/windows/build.sh $(TOOLS)/windows $(BIN)/maturin
	for version in $(WINDOWS_PYTHONS); do \
		bash tests/windows/test.sh $(TOOLS)/windows $(BIN)/pip $$version $(PYTEST) || exit; done

test-arm:
	command -v qemu-aarch64 && command -v aarch64-linux-gnu-gcc || { apt-get update && apt-get install \
		--yes --no-install-recommends qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross; }
	sh tests/arm/test.sh $(TOOLS)/arm

guest: $(VENV)/group-build
	PATH="$(VIRTUAL_ENV)/bin:$$PATH" $(BIN)/python -P python/snakes/sandbox/build.py

# pip would compile the Python too. The grader's processes start sooner for it.
build: guest
	$(BIN)/maturin develop --release --locked --quiet > /dev/null
	$(BIN)/python -m compileall -q python

$(VENV)/group-%: pyproject.toml | $(VENV)/ready
	$(BIN)/python -m pip install --quiet --group $*
	touch $@

# Dependency groups need pip 25.1.
$(VENV)/ready:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	touch $@
