# Hooks for the pre-commit framework. They run the kustc on PATH, and docs/ci.md shows their use.
- id: kustc-review
  name: kustc review
  description: Refuses a commit that adds a finding to the manifests, or breaks a build.
  entry: kustc review --base HEAD
  language: system
  pass_filenames: false
  always_run: true
