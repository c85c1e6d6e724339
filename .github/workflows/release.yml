# Pushing a tag such as v0.1.0 drafts a release, with an archive for each platform.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  player:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: bash scripts/web web-player
      - uses: actions/upload-artifact@v4
        with:
          name: web-player
          path: web-player

  archive:
    needs: player
    strategy:
      fail-fast: false
      matrix:
        include:
          # In an older Ubuntu, so that the program runs on older C libraries.
          - system: ubuntu-24.04
            container: buildpack-deps:jammy
          - system: macos-15
          - system: windows-2025
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        run: |
          curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v5
        with:
          name: web-player
          path: web-player
      - run: bash scripts/dist web-player
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archive-*
          merge-multiple: true
      - run: |
          sha256sum wickmoor-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --title "Wickmoor $GITHUB_REF_NAME" --notes "" wickmoor-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
