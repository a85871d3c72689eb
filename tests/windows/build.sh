#!/bin/sh
# Builds the Windows wheel on Linux. It needs micromamba and MinGW.
# usage: build.sh TOOLS MATURIN, where TOOLS is a folder for the compiler and the wheel
set -eu
tools=$1
target=x86_64-pc-windows-gnu
version=1.94.0
rustlib=$tools/rust/lib/rustlib

export PATH="$tools/rust/bin:$PATH"
# conda-forge has no standard library for this target, so it is built from source.
export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind

if [ ! -f "$rustlib/$target/lib/rsend.o" ]; then
    micromamba create --quiet --yes --prefix "$tools/rust" --channel conda-forge --no-deps \
        rust=$version rust-src=$version rust-std-x86_64-unknown-linux-gnu=$version
    mkdir -p "$rustlib/$target/lib"
    for part in rsbegin rsend; do
        rustc --target $target --emit=obj -o "$rustlib/$target/lib/$part.o" \
            "$rustlib/src/rust/library/rtstartup/$part.rs"
    done
fi

rm -rf "$tools/dist"
"$2" build --release --locked --target $target --target-dir "$tools/target" --out "$tools/dist"
