name: CI

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  make-test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      # Each new clippy has new lints, so it is taken on purpose.
      RUSTUP_TOOLCHAIN: "1.95.0"
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make test docs
      - uses: actions/upload-artifact@v7
        with:
          name: reference
          path: reference

  # It is the same for every system, and its tool does not run on them all.
  guest:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make guest
      - uses: actions/upload-artifact@v7
        with:
          name: guest
          path: python/snakes/sandbox/guest-*.wasm

  # Each wheel is built on its own system and tested there, on the oldest or a current Python.
  wheel:
    needs: guest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64, python: "3.14" }
          - { os: ubuntu-24.04-arm, target: aarch64, python: "3.11" }
          - { os: macos-latest, target: universal2-apple-darwin, python: "3.14" }
          - { os: windows-latest, target: x64, python: "3.11" }
          - { os: windows-11-arm, target: aarch64, python: "3.14" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v8
        with:
          name: guest
          path: python/snakes/sandbox
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out dist
      - name: Install and use the wheel
        run: |
          python -m pip install --upgrade pip
          python -m pip install dist/*.whl
          snakes simulate 100 5
          snakes pig compare
          snakes check tests/support/plain_homework.py
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: dist
      - name: Test the wheel
        run: |
          python -m pip install --group test
          python -m pytest --numprocesses auto --dist worksteal
      # The Arm kernel's own tests need an Arm processor.
      - run: cargo test --locked
      # Last, since Numba may bring an older NumPy, or have no wheel for a new Python.
      - name: Time the kernels against the tuned peers
        continue-on-error: true
        env:
          PYTHONUTF8: 1
        run: |
          python -m pip install --group bench
          python benches/run.py kernels boards pig | tee -a "$GITHUB_STEP_SUMMARY"

  release:
    if: github.ref_type == 'tag' && startsWith(github.ref_name, 'v')
    needs: [make-test, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: guest
          path: python/snakes/sandbox
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/download-artifact@v8
        with:
          pattern: wheel-*
          path: dist
          merge-multiple: true
      - uses: actions/download-artifact@v8
        with:
          name: reference
          path: reference
      - name: Attach the files to the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          zip -r dist/reference.zip reference
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
