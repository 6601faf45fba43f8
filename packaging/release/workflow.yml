# Publishes a release for each tag vVERSION. Save it as .github/workflows/release.yml.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -q && apt-get install -qy --no-install-recommends ca-certificates curl bzip2 git make
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag names the Makefile's version
        run: grep -Fx "VERSION = ${GITHUB_REF_NAME#v}" Makefile
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run tools fetch_peers release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release
          if-no-files-found: error
  # A job of its own, so that no compiler or test has a token that can write.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
