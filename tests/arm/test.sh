#!/bin/sh
# Runs the Rust tests for 64-bit Arm under QEMU, and counts the instructions that a turn takes there.
# usage: test.sh TOOLS, from the root of the checkout, where TOOLS is a folder for the compiler
set -eu
tools=$1
target=aarch64-unknown-linux-gnu
version=1.94.0
qemu="qemu-aarch64 -L /usr/aarch64-linux-gnu"

export PATH="$tools/rust/bin:$PATH" CARGO_TARGET_DIR="$tools/target"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="$qemu"

if [ ! -d "$tools/rust/lib/rustlib/$target" ]; then
    micromamba create --quiet --yes --prefix "$tools/rust" --channel conda-forge --no-deps \
        rust=$version rust-std-x86_64-unknown-linux-gnu=$version rust-std-$target=$version
fi

cargo test --locked --target $target --lib
cargo build --locked --target $target --release --example play

# Prints the turns and the instructions of a batch. QEMU logs a line for each instruction when it
# translates them one by one, which its versions before 8.1 call single-stepping.
count() {
    QEMU_ONE_INSN_PER_TB=1 QEMU_SINGLESTEP=1 $qemu -d exec,nochain \
        "$tools/target/$target/release/examples/play" "$@" 2>&1 |
        awk '/^Trace/ { instructions++ } /^[0-9]+$/ { turns = $1 } END { print turns, instructions }'
}

# What twice the games take more leaves out the start-up and most of the wait for the last lane.
per_turn() {
    echo "$(count "$1" "$2" "$3") $(count "$1" $((2 * $2)) "$3")" | awk '{ print ($4 - $2) / ($3 - $1) }'
}

printf '\n| Instructions a turn | neon | portable | Share |\n| --- | --- | --- | --- |\n'
for case in 20/5 100/5 240/20 1000/100 100+19 1000+100 pig; do
    echo "$case $(per_turn neon 128 $case) $(per_turn portable 128 $case)" |
        awk '{ printf "| %s | %.1f | %.1f | %.2f |\n", $1, $2, $3, $2 / $3 }'
done
