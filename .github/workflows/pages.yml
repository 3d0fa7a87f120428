# Needs Settings > Pages > Source set to "GitHub Actions".
name: Pocket app

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages-${{ github.ref }}

jobs:
  build:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      # With bash, since a folder that was published from Windows has lost the right to run its scripts.
      - run: bash scripts/build-pocket dist/pocket
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/pocket

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
