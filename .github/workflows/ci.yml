name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: Lint and tests
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: .ci/run lint tests lowest

  wheel:
    name: The wheel, and its answers on x86-64 Linux
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv build --wheel
      - run: uv run --no-project --with dist/*.whl tests/check_install.py write dist/answers.json
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  systems:
    name: The same answers on ${{ matrix.system }}, Python ${{ matrix.python }}
    needs: wheel
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: uv venv && uv pip install --group test dist/*.whl
      - run: uv run --no-sync python tests/check_install.py compare dist/answers.json
      - run: tr -d '\r' < .ci/portable-tests | xargs uv run --no-sync pytest
