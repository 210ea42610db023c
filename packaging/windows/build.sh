#!/usr/bin/env bash
# Builds a portable zip in target/packages. It runs in Git Bash on Windows.
PYTHON=${PYTHON:-python}
source "$(dirname "$0")/../common.sh"

name=dryread-$version-windows-$(uname -m)
add_documents "$stage/$name"
cp "$programs"/{dryread,dryread-gui}.exe "$stage/$name"
"$programs/dryread" completions powershell >"$stage/$name/completions.ps1"
"$PYTHON" -m zipfile -c "$out/$name.zip" "$stage/$name"
