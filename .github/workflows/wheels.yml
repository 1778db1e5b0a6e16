name: Wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env: # where the links on the package's page at PyPI should lead
  NQUEENS_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
  NQUEENS_COMMIT: ${{ github.sha }}

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, archs: x86_64 }
          - { os: ubuntu-24.04-arm, archs: aarch64 }
          - { os: macos-15-intel, archs: x86_64 }
          - { os: macos-latest, archs: arm64 }
          - { os: windows-latest, archs: AMD64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel~=4.4"
      - name: Date the wheels by the commit, so that another build of it is identical
        shell: bash
        run: echo "SOURCE_DATE_EPOCH=$(git log -1 --format=%ct)" >>"$GITHUB_ENV"
      # pyproject.toml says which Pythons to build for, and how to test each wheel.
      - run: python -m cibuildwheel --archs ${{ matrix.archs }} --output-dir wheelhouse
      - uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
        with:
          python-version: "3.13"
      - run: python -m pip install build twine
      - name: Build the sdist, and from it a wheel, to show that nothing is missing
        run: NQUEENS_REQUIRE_EXTENSION=1 python -m build
      - run: python -m twine check --strict dist/*
      - run: python -m pip install dist/*.whl && test "$(nqueens 14)" = 365596
      - uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  publish:
    if: >-
      github.event_name == 'push' && startsWith(github.ref, 'refs/tags/v')
      && !github.event.repository.fork
    needs: [wheels, sdist]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write # for trusted publishing. This job runs none of the project's code.
    steps:
      - uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version of every file
        run: |
          name="nqueens_fast-${GITHUB_REF_NAME#v}"
          for file in dist/*; do
            case "$file" in
              "dist/$name.tar.gz" | "dist/$name"-*.whl) ;;
              *) echo "$file does not match the tag $GITHUB_REF_NAME"; exit 1 ;;
            esac
          done
      - uses: pypa/gh-action-pypi-publish@7245906fb61fa33a13554f9d5fb856fe61758086 # v1.14.3
