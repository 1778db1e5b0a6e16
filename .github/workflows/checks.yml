name: Checks

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: debian:12 # whose one archive has the arm64 packages too
    timeout-minutes: 30
    steps:
      - run: apt-get update && apt-get install -y build-essential git python3-dev python3-venv
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
