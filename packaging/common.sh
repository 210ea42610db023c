# Shared by the scripts that build packages: where things go, and the files that every package holds.
set -euo pipefail
umask 022
cd "$(dirname "${BASH_SOURCE[0]}")/.."

target=${CARGO_TARGET_DIR:-target}
programs=$target/release
out=$target/packages
version=$(cargo pkgid | sed 's/.*[#@]//')
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

python=${PYTHON:-$(python3 -c 'print("python3")' 2>/dev/null || echo python)}
mkdir -p "$out"

add_documents() {
  mkdir -p "$1/docs"
  cp README*.md CHANGELOG.md LICENSE "$1"
  cp docs/*.md docs/*.png docs/example.rs "$1/docs"
  "$python" packaging/notices.py "$1/THIRD-PARTY.txt"
}
