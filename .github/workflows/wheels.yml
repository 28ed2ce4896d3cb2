# Builds the sdist, and wheels for the platforms in pyproject.toml's [tool.cibuildwheel]. It publishes nothing.
name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-24.04, platform: linux }
          - { name: linux-arm64, os: ubuntu-24.04-arm, platform: linux }
          - { name: macos-x86_64, os: macos-15-intel, platform: macos }
          - { name: macos-arm64, os: macos-15, platform: macos }
          - { name: windows-x86_64, os: windows-2025, platform: windows }
          - { name: windows-arm64, os: windows-11-arm, platform: windows }
          - { name: pyodide, os: ubuntu-24.04, platform: pyodide }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel>=4.4,<5"
      - run: python -m cibuildwheel --platform ${{ matrix.platform }} --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.name }}
          path: dist/*.whl

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz
