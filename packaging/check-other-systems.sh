#!/usr/bin/env bash
# Type-checks the Windows and macOS builds on Linux. Nothing is linked or run.
# It uses the Rust in use if that has both targets, and else fetches one from conda-forge with micromamba (2 GB).
set -euo pipefail
cd "$(dirname "$0")/.."

triples=(x86_64-pc-windows-msvc aarch64-apple-darwin)
export CARGO_TARGET_DIR=$PWD/target/other-systems
for triple in "${triples[@]}"; do
  if [ ! -d "$(rustc --print target-libdir --target "$triple")" ]; then
    rust=$CARGO_TARGET_DIR/rust
    [ -d "$rust" ] || micromamba create --yes --quiet --prefix "$rust" --channel conda-forge rust=1.96 "${triples[@]/#/rust-std-}"
    PATH=$rust/bin:$PATH
  fi
done

for triple in "${triples[@]}"; do
  # These stand in for the build scripts of zstd and xz, which would need a C compiler for the target. So would TLS.
  cargo check --locked --target "$triple" --no-default-features --features gui \
    --config "target.$triple.zstd.rustc-link-lib=[\"zstd\"]" --config "target.$triple.lzma.rustc-link-lib=[\"lzma\"]"
done
