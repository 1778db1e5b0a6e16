name: Checks

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call: # for a tag, which the Wheels workflow publishes only if this passes

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: # Debian 12, where .ci/run skips nothing, with the micromamba that it needs
      image: mambaorg/micromamba:debian12
      options: --user root
    timeout-minutes: 90 # over three times what .ci/run may take on two cores
    steps:
      - run: apt-get update && apt-get install -y build-essential git python3-dev python3-venv
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
