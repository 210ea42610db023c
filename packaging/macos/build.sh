#!/usr/bin/env bash
# Builds dryread.app, unsigned, as a zip in target/packages. It runs on macOS.
source "$(dirname "$0")/../common.sh"
cargo build --release --locked

contents=$stage/dryread.app/Contents
mkdir -p "$contents"/{MacOS,Resources}
cp "$programs/dryread" "$contents/MacOS"
sed "s/@VERSION@/$version/" packaging/macos/Info.plist >"$contents/Info.plist"
sips --setProperty format icns assets/icon.png --out "$contents/Resources/dryread.icns"
add_documents "$contents/Resources"
# Apple silicon runs no bundle without a signature, and this one needs no certificate.
codesign --force --sign - "$stage/dryread.app"
ditto -c -k --keepParent "$stage/dryread.app" "$out/dryread-$version-macos-$(uname -m).zip"
