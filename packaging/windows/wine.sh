#!/usr/bin/env bash
# Builds dryread for Windows on Linux, and tries it under Wine. Its arguments go to tests/conformance/under_wine.py.
# On Debian it needs: wine wine64 gcc-mingw-w64-x86-64-win32 xvfb xdotool imagemagick, and micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/target/wine
triple=x86_64-pc-windows-gnu
mkdir -p "$work"

build=(cargo build --locked --target "$triple")
if [ ! -d "$(rustc --print target-libdir --target "$triple")" ]; then
  # With no standard library for Windows at hand, Cargo builds one. That is unstable, so never release this build.
  [ -d "$work/rust" ] || micromamba create --yes --quiet --prefix "$work/rust" --channel conda-forge --no-deps \
    "rust-src=$(rustc --version | cut -d' ' -f2)"
  build=(env RUSTC_BOOTSTRAP=1 "__CARGO_TESTS_ONLY_SRC_ROOT=$work/rust/lib/rustlib/src/rust/library" "${build[@]}"
    "-Zbuild-std=std,panic_unwind")
fi
"${build[@]}"

export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -d "$WINEPREFIX" ]; then
  wine cmd /c exit
  # If its services are still ending, the first test starts new ones, which keep that test's pipes open.
  wineserver --wait
fi
if [ ! -f "$random" ]; then
  # Wine 8 lacks the function from which Rust takes random numbers, and has an older one for that job.
  x86_64-w64-mingw32-gcc -shared -x c - -o "$random" -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
C
fi
xvfb-run --auto-servernum --server-args="-screen 0 1440x900x24" \
  python3 -B tests/conformance/under_wine.py "target/$triple/debug/dryread.exe" "$@"
