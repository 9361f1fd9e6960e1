# Builds what a release holds, and keeps it as the run's artifacts. It publishes nothing.
name: release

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
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-14, name: macos-aarch64 }
          - { os: windows-2022, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Build the command, and pack it with its licences
        env:
          NAME: sudoku-${{ matrix.name }}
        run: |
          mkdir -p dist "$NAME"
          cargo install --locked --path crates/sudoku-cli --root installed
          cp installed/bin/* LICENSE-APACHE LICENSE-MIT "$NAME"
          "$NAME/sudoku" solve 1.3..4.22.4..3.1 | grep 1234341221434321
          tar czf "dist/$NAME.tar.gz" "$NAME"
      - name: Build the wheel, and try it
        run: |
          scripts/package dist python
          python -m pip install dist/*.whl
          python -m sudoku_kit solve 1.3..4.22.4..3.1 | grep 1234341221434321
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist
          if-no-files-found: error

  javascript:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: scripts/package dist js
      - uses: actions/upload-artifact@v4
        with:
          name: javascript
          path: dist
          if-no-files-found: error
