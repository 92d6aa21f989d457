name: Check and bundle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python scripts/check.py
      - run: python scripts/bundle.py
      # An artifact would lose the executable bits and the links of a macOS app.
      - run: tar -czf bundle.tar.gz -C dist .
      - uses: actions/upload-artifact@v6
        with:
          name: gm-screen-${{ matrix.system }}
          path: bundle.tar.gz
