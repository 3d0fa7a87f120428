# Run by hand. It makes the release itself, since nothing can be attached to an immutable one afterwards.
name: Downloads

on:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, file: Kortbord-Windows.zip }
          - { os: macos-latest, file: Kortbord-macOS.zip }
          # A Linux program runs on the system that built it and on later ones, so this is the oldest at hand.
          - { os: ubuntu-24.04, file: Kortbord-Linux.tar.gz }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      FILE: ${{ matrix.file }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15" # the first whose own SQLite has the fix of 3.51.3 for corrupted logs
      - uses: astral-sh/setup-uv@v7
      - run: python scripts/build-desktop dist/Kortbord
      - run: uv venv --python 3.11 && uv pip install --constraints constraints.txt --editable . --group dev
      - run: uv run --no-sync pytest -q tests/platforms/desktop
        env:
          DOWNLOAD_FOLDER: dist/Kortbord
      - name: Pack it, keeping links and the right to run
        working-directory: dist
        run: |
          case "$RUNNER_OS" in
            Windows) 7z a "$FILE" Kortbord ;;
            macOS) ditto -c -k --keepParent Kortbord "$FILE" ;;
            Linux) tar -czf "$FILE" Kortbord ;;
          esac
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.file }}
          path: dist/${{ matrix.file }}
          if-no-files-found: error

  release:
    needs: build
    if: ${{ !cancelled() }} # one system's failure keeps no other's download back
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: downloads
          merge-multiple: true
      # gh keeps the release a draft until its files are attached, and fails if there are none.
      - run: >-
          gh release create "build-$GITHUB_RUN_NUMBER.$GITHUB_RUN_ATTEMPT" downloads/*
          --target "$GITHUB_SHA" --latest --title "Kortbord $(date +%F)" --notes "$NOTES"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NOTES: |
            Download the file for your computer below, unpack it, and double-click Kortbord.

            Last ned filen for datamaskinen din nedenfor, pakk den ut, og dobbeltklikk på Kortbord.
            [Slik spiller du](${{ github.server_url }}/${{ github.repository }}/blob/${{ github.sha }}/docs/spille.md)
