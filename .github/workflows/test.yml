# The tests of the crate and of the npm package on three systems, and all that `.ci/run` does on Linux.
name: Test

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  everything:
    runs-on: ubuntu-latest
    # Debian has the browsers as plain packages.
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          components: clippy, rustfmt
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - name: Pack what has been tested
        run: |
          mkdir packed
          cp editors/vscode/mist.vsix packed
          (cd npm && npm pack --pack-destination ../packed)
      - uses: actions/upload-artifact@v4
        with:
          name: release-packages
          path: packed
      - uses: actions/upload-artifact@v4
        with:
          name: wasm
          path: npm/wasm
      - uses: actions/upload-pages-artifact@v3
        with:
          path: playground/dist

  crate:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked

  package:
    needs: everything
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          name: wasm
          path: npm/wasm
      - run: npm ci && npm run build
        working-directory: npm
      - name: It gives the bytes of the native binary
        run: |
          cargo run --locked -- examples/cinder_trail/main.mist --strict -o native.json
          node npm/dist/cli.mjs examples/cinder_trail/main.mist --strict -o wasm.json
          cmp native.json wasm.json
