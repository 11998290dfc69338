#!/bin/sh
# Runs the vector kernels' tests on aarch64 (NEON), emulated on an x86-64 Linux machine.
#
#   tools/test-aarch64.sh [CARGO OPTION...]
#
# It needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross, and a Rust with the
# aarch64 standard library. That is the one in $TOOLCHAIN/bin if TOOLCHAIN is set, or else the one
# on the PATH. If that lacks the library, micromamba installs conda-forge's Rust under target/.
set -eu
cd "$(dirname "$0")/.."

target=aarch64-unknown-linux-gnu
work=$PWD/target/aarch64

need() {
    command -v "$1" >/dev/null || { echo "$0: $1 is missing; $2" >&2; exit 2; }
}

has_standard_library() {
    [ -d "$(rustc --print target-libdir --target $target 2>/dev/null)" ]
}

need qemu-aarch64 "install qemu-user"
need aarch64-linux-gnu-gcc "install gcc-aarch64-linux-gnu"

if [ -n "${TOOLCHAIN:-}" ]; then
    PATH=$TOOLCHAIN/bin:$PATH
elif ! has_standard_library; then
    if [ ! -x "$work/rust/bin/cargo" ]; then
        need micromamba "install it, or run: rustup target add $target"
        micromamba create -qy -p "$work/rust" -c conda-forge rust=1.94 "rust-std-$target=1.94"
    fi
    PATH=$work/rust/bin:$PATH
fi
has_standard_library || { echo "$0: $(command -v rustc) cannot build for $target" >&2; exit 2; }

export CARGO_TARGET_DIR="$work"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
exec cargo test --locked --target $target --lib --no-default-features "$@" kernels
