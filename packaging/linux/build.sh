#!/usr/bin/env bash
# Builds the .deb and the portable tarball in target/packages. Needs dpkg, binutils, git and Python.
source "$(dirname "$0")/../common.sh"
cargo build --release --locked
maintainer=${MAINTAINER:-$(git log -1 --format='%an <%ae>')}

usr=$stage/deb/usr
share=$usr/share
install -D "$programs/dryread" "$usr/bin/dryread"
install -Dm644 packaging/linux/dryread.desktop "$share/applications/dryread.desktop"
install -Dm644 assets/icon.svg "$share/icons/hicolor/scalable/apps/dryread.svg"
install -Dm644 assets/icon.png "$share/icons/hicolor/256x256/apps/dryread.png"
mkdir -p "$share"/{man/man1,bash-completion/completions,zsh/vendor-completions,fish/vendor_completions.d}
"$programs/dryread" manual "$share/man/man1"
gzip -9n "$share"/man/man1/*
"$programs/dryread" completions bash >"$share/bash-completion/completions/dryread"
"$programs/dryread" completions zsh >"$share/zsh/vendor-completions/_dryread"
"$programs/dryread" completions fish >"$share/fish/vendor_completions.d/dryread.fish"
add_documents "$share/doc/dryread"
mv "$share/doc/dryread/LICENSE" "$share/doc/dryread/copyright"
printf 'dryread (%s) unstable; urgency=medium\n\n  * Built from commit %s.\n\n -- %s  %s\n' \
  "$version" "$(git rev-parse --short HEAD)" "$maintainer" "$(git log -1 --format=%aD)" |
  gzip -9n >"$share/doc/dryread/changelog.gz"

name=dryread-$version-linux-$(uname -m)
cp -r "$usr" "$stage/$name"
tar --owner=0 --group=0 -C "$stage" -czf "$out/$name.tar.gz" "$name"

# The window loads its libraries at run time, so no tool can find them in the program.
libraries="libx11-6, libxcursor1, libx11-xcb1, libxi6, libxkbcommon-x11-0, libgl1, libfontconfig1"
glibc=$(objdump -p "$programs/dryread" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
mkdir -p "$share/lintian/overrides"
printf '%s\n' "# It is a port to Rust, which cannot use the system's library." \
  "dryread: embedded-library libyaml [usr/bin/dryread]" >"$share/lintian/overrides/dryread"
mkdir "$stage/deb/DEBIAN"
cat >"$stage/deb/DEBIAN/control" <<EOF
Package: dryread
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk "$usr" | cut -f1)
Depends: libc6 (>= ${glibc#GLIBC_}), libgcc-s1, $libraries
Recommends: libwayland-client0, libwayland-egl1, libegl1, xdg-desktop-portal | zenity, xdg-utils
Section: devel
Priority: optional
Description: dry run of spark.read
 See what Apache Spark will make of a folder before you upload it, without
 Java: which files it skips, where columns land, what gets garbled, how the
 data is split, and how to put it right.
EOF
dpkg-deb --root-owner-group --build "$stage/deb" "$out"
echo "$out/$name.tar.gz"
