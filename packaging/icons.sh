#!/usr/bin/env bash
# Draws the other forms of assets/icon.svg. Needs librsvg2-bin and imagemagick.
set -euo pipefail
cd "$(dirname "$0")/.."
rsvg-convert --width 256 assets/icon.svg --output assets/icon.png
convert assets/icon.png -define icon:auto-resize=64,48,32,16 packaging/windows/dryread.ico
