name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, system: linux, wheel: --zig --compatibility manylinux_2_28 }
          - { runner: windows-latest, system: windows }
          - { runner: macos-latest, system: macos }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup default stable && rustup update stable --no-self-update
      - run: packaging/${{ matrix.system }}/build.sh
      - run: target/release/dryread table assets/sample/exports
      - run: packaging/python/build.sh ${{ matrix.wheel }}
      - run: packaging/python/test.sh
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: target/packages/*

  draft:
    if: startsWith(github.ref, 'refs/tags/')
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
