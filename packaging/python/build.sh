#!/usr/bin/env bash
# Builds the wheel in target/packages. Its arguments go to maturin, such as --zig for older Linux systems.
source "$(dirname "$0")/../common.sh"

tools=$target/wheel-tools
[ -d "$tools" ] || "$python" -m venv "$tools"
scripts=$(cd "$tools"/bin 2>/dev/null || cd "$tools"/Scripts; pwd)
"$scripts/python" -m pip install --quiet --disable-pip-version-check "maturin${1:+[zig]}>=1.9,<2"

# Maturin takes licences only from beside pyproject.toml.
notices=(packaging/python/{LICENSE,THIRD-PARTY.txt})
trap 'rm -rf "$stage" "${notices[@]}"' EXIT
cp LICENSE "${notices[0]}"
"$python" packaging/notices.py "${notices[1]}"
out=$(cd "$out" && pwd)
(cd packaging/python && PATH=$scripts:$PATH maturin build --release --locked --out "$out" "$@")
