#!/usr/bin/env bash
# Installs the newest wheel of target/packages in a fresh environment outside the checkout, and tests it there.
source "$(dirname "$0")/../common.sh"

wheel=$PWD/$(ls -t "$out"/dryread-*.whl | head -1)
cp tests/python/test_wheel.py "$stage"
cd "$stage"
"$python" -m venv env
scripts=$(cd env/bin 2>/dev/null || cd env/Scripts; pwd)
"$scripts/python" -m pip install --quiet --disable-pip-version-check --no-compile "$wheel" pytest pandas polars duckdb
"$scripts/python" -m pytest --quiet test_wheel.py
