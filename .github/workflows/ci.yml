# Together, `test`, `cell` and `wine` do what `cargo xtask test --full` does, with a machine for each cell.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: "0"
  CARGO_TERM_COLOR: always
  # A newer clippy would fail the build with new lints. The weekly run uses the newest.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  list:
    runs-on: ubuntu-24.04
    outputs:
      cells: ${{ steps.list.outputs.cells }}
      first: ${{ steps.list.outputs.first }}
      newest: ${{ steps.list.outputs.newest }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - id: list
        run: |
          cargo xtask cells --json > "$RUNNER_TEMP/cells"
          jq -r '"first=\(first)", "cells=\(.[1:] | tojson)"' "$RUNNER_TEMP/cells" >> "$GITHUB_OUTPUT"
          echo "newest=$(cargo xtask cells --newest --json)" >> "$GITHUB_OUTPUT"

  test:
    needs: list
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    env:
      CELL: ${{ needs.list.outputs.first }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: rustup target add x86_64-pc-windows-msvc aarch64-apple-darwin
      - name: Install actionlint
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: cargo xtask test --strict --cell "$CELL"
      - run: cargo xtask place
      - run: cargo xtask compile-errors
      - run: cargo xtask cross

  cell:
    needs: list
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        cell: ${{ fromJSON(needs.list.outputs.cells) }}
    env:
      CELL: ${{ matrix.cell }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - run: cargo xtask conformance "$CELL"
      - run: cargo xtask conformance --untouched "$CELL"
        if: ${{ !startsWith(matrix.cell, 'kit-') && !startsWith(matrix.cell, 'component-') }}
      - run: cargo xtask conformance --untouched --hot "$CELL" hot_patch
        if: ${{ matrix.cell == 'pre-0.3.14' }}

  wine:
    # The recipe is for Debian 12's Wine.
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy --target x86_64-pc-windows-gnu
      - run: cargo xtask wine

  real-windows-and-macos:
    needs: list
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        cell: ${{ fromJSON(needs.list.outputs.newest) }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      CELL: ${{ matrix.cell }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - run: choco install --no-progress ffmpeg dejavufonts
        if: runner.os == 'Windows'
      - run: brew install ffmpeg && brew install --cask font-dejavu
        if: runner.os == 'macOS'
      # The tests share the one desktop.
      - run: cargo xtask conformance "$CELL" -- --test-threads 1
      - run: cargo xtask conformance --untouched "$CELL" -- --test-threads 1
        if: ${{ !cancelled() && !startsWith(matrix.cell, 'kit-') }}

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - name: Test the crates that do not know GPUI
        run: >-
          cargo test --locked --no-fail-fast
          -p gpui-mcp-protocol -p gpui-mcp-core -p gpui-mcp-driver -p gpui-mcp-capture
          -p gpui-mcp-launch -p gpui-mcp-vendor -p gpui-mcp-server
      - name: Build the Kit example
        if: ${{ !cancelled() }}
        run: |
          cargo build --locked -p gpui-mcp-server
          cargo xtask vendor
          cd examples/gpui-kit
          cargo build --locked --features mcp
      - name: Run its flows
        if: ${{ !cancelled() }}
        working-directory: examples/gpui-kit
        env:
          GPUI_MCP_SECRET_PIN: "4711"
        run: ../../target/debug/gpui-mcp test

  audit:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo install --locked cargo-audit
      - run: cargo audit
