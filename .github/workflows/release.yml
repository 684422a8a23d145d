# Builds the binaries. For a tag such as v0.1.0 it also drafts a GitHub release with them.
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

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs the glibc that it was built on, or a later one.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, features: "vulkan,cuda" }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, features: "vulkan,cuda" }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, features: "vulkan,cuda" }
          # macOS has neither Vulkan nor CUDA.
          - { runner: macos-latest, target: aarch64-apple-darwin, features: "" }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      FEATURES: ${{ matrix.features }}
      # With no toolkit to ask, the CUDA bindings must be told their version.
      CUDARC_CUDA_VERSION: 13000
      CARGO_PROFILE_RELEASE_STRIP: symbols
    steps:
      # The word lists and manifests are built in, so their line ends must not change.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: cargo build --locked --release --package veritab --target "$TARGET" --features "$FEATURES"
      - name: Try the binary and pack it
        run: scripts/pack-release "target/$TARGET/release/veritab" "$TARGET" dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the binaries' version
        run: ls "dist/veritab-${GITHUB_REF_NAME#v}-"*
      - run: sha256sum veritab-* > SHA256SUMS
        working-directory: dist
      - name: Take the notes from the changelog
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { wanted = $2 == version; next } wanted' CHANGELOG.md > notes.md
          test -s notes.md || { echo "::error::CHANGELOG.md has no section for $GITHUB_REF_NAME"; exit 1; }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}
