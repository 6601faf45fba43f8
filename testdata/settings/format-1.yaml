# Every key of version 1. Each later release must read this file, so never change it.
version: 1
exclude: [vendor, "**/scratch"]
openapi: [schemas/merge.yaml]
openapi-version: v1.21.2
schema: [schemas/validate]
local-sources:
  GitRepository/flux-system/other: third-party
var:
  DOMAIN: example.com
  RELEASE: 1.10
load-restrictor: LoadRestrictionsNone
ignore:
- not-portable
- rules: [unknown-field, wrong-type]
  paths: [legacy]
  reason: these files come from upstream
