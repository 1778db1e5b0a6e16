name: Checks

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

jobs:
  # This is .ci/run, and each script of .ci/release but those that imitate macOS and Windows.
  debian:
    strategy:
      fail-fast: false
      matrix:
        script: [run, pythons, native, rebuilds, coverage, example]
    runs-on: ubuntu-latest
    container: # Debian 12, where the scripts skip nothing, with the micromamba that they need
      image: mambaorg/micromamba:debian12
      options: --user root
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y build-essential git python3-dev python3-venv
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/${{ matrix.script }}

  # A wheel is built and tested on each of the other systems.
  installed:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
        with:
          python-version: "3.13"
      - run: bash .ci/installed
        shell: bash
