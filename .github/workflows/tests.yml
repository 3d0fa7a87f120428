name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: bash scripts/test -q

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      PYTHONUTF8: "1"
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - run: uv venv && uv pip install --constraints constraints.txt --editable . --group dev
      # The other tests need PostgreSQL, nginx, Chromium or a Unix terminal.
      - run: >-
          uv run --no-sync pytest -q tests/rules tests/tables tests/app tests/coach tests/server/test_http.py
          tests/server/test_sockets.py tests/platforms/windows/test_server.py
