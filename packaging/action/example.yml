name: manifests
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/kustc/packaging/action@REF
