# A tag such as v0.1.0 makes a draft release with a binary for each system, and publishes the npm package, the
# VS Code extension and the playground. It needs the secrets NPM_TOKEN and VSCE_PAT, and Pages set to GitHub Actions.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  versions:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: The tag is the version of the crate, the package and the extension
        run: |
          test "v$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.name == "mistc").version')" = "$GITHUB_REF_NAME"
          for package in npm editors/vscode; do test "v$(jq -r .version "$package/package.json")" = "$GITHUB_REF_NAME"; done

  binary:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: |
          rustup component add llvm-tools
          tools/build-for-linux built/bin/mistc
      - if: runner.os != 'Linux'
        run: cargo install --locked --path . --target "$TARGET" --root built
      - name: It compiles an example
        run: built/bin/mistc examples/cinder_trail/main.mist --strict -o example.city.json
      - name: Pack it
        run: |
          name="mistc-$GITHUB_REF_NAME-$TARGET"
          mkdir dist "$name"
          cp built/bin/* README.md LICENSE NOTICE "$name"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$name.zip" "$name"; else tar czf "dist/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: dist/*

  packages:
    needs: [test, versions, binary]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          name: release-packages
      - run: |
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NODE_AUTH_TOKEN"
          npm publish ./mistc-*.tgz
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
      - run: npx --yes @vscode/vsce@3.9.2 publish --packagePath mist.vsix
        env:
          VSCE_PAT: ${{ secrets.VSCE_PAT }}

  playground:
    needs: [test, versions, binary]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  draft:
    needs: [test, versions, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          path: dist
          merge-multiple: true
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * >../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- * ../SHA256SUMS
