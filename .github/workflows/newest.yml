# Ports the patches to each family's newest release, if it is not listed yet, and tests it with the
# newest Rust and dependencies. The ported patches are attached to the run, to be reviewed.
# Also fuzzes the parsers.
name: Newest releases

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: stable

jobs:
  newest:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - { crate: gpui, prefix: zed }
          - { crate: gpui-pre, prefix: pre, platform: gpui-pre-platform, kit: gpui-kit }
          - { crate: gpui-ce, prefix: ce, platform: gpui_ce_platform }
    env:
      CRATE: ${{ matrix.crate }}
      PREFIX: ${{ matrix.prefix }}
      PLATFORM: ${{ matrix.platform }}
      KIT: ${{ matrix.kit }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --component clippy
      - name: Port and test
        shell: bash
        run: |
          newest() { (cd "$RUNNER_TEMP" && cargo info "$1" | awk '$1 == "version:" { print $2 }'); }
          cells=$(cargo xtask cells)
          version=$(newest "$CRATE")
          run=("$PREFIX-$version")
          if ! grep -qxF "$PREFIX-$version" <<< "$cells"; then
            port=(--crate "$CRATE" --version "$version")
            if [ -n "$PLATFORM" ]; then
              port+=(--platform "$(newest "$PLATFORM")")
            fi
            # A new Kit is taken to go with the new release.
            if [ -n "$KIT" ] && kit=$(newest "$KIT") && ! grep -qxF "kit-$kit" <<< "$cells"; then
              port+=(--kit "$kit")
              run+=("kit-$kit")
            fi
            cargo xtask port "${port[@]}"
            cargo xtask versions
          fi
          # With no lockfile to start from, a cell resolves as a new user's app does.
          rm examples/*/Cargo.lock
          for cell in "${run[@]}"; do
            cargo xtask conformance --allow-warnings "$cell"
          done
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: patches-${{ matrix.crate }}
          path: |
            vendor/patches
            docs/versions.md

  fuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal
      - run: cargo xtask fuzz
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: fuzz-findings
          path: ~/.cache/gpui-mcp/fuzz/*-*
