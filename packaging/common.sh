# Shared by the scripts that build packages: a release build, and the files that every package holds.
set -euo pipefail
umask 022
cd "$(dirname "${BASH_SOURCE[0]}")/.."

target=${CARGO_TARGET_DIR:-target}
programs=$target/release
out=$target/packages
version=$(cargo pkgid | sed 's/.*[#@]//')
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

cargo build --release --locked
mkdir -p "$out"

add_documents() {
  mkdir -p "$1/docs"
  cp README.md LICENSE "$1"
  cp docs/*.md docs/*.png docs/example.rs "$1/docs"
  "${PYTHON:-python3}" packaging/notices.py "$1/THIRD-PARTY.txt"
}
