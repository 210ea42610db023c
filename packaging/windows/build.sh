#!/usr/bin/env bash
# Builds a portable zip in target/packages. It runs in Git Bash on Windows.
source "$(dirname "$0")/../common.sh"
cargo build --release --locked

name=dryread-$version-windows-$(uname -m)
add_documents "$stage/$name"
cp "$programs"/{dryread,dryread-gui}.exe "$stage/$name"
"$programs/dryread" completions powershell >"$stage/$name/completions.ps1"
"$python" -m zipfile -c "$out/$name.zip" "$stage/$name"
