apiVersion: v1
kind: Pod
spec:
  blank:
  containers: [{name: a, env: [{name: A}, {name: A}], args: [x]}]
  parts: # {"type": "array", "x-kubernetes-patch-strategy": "merge"}
  - a
---
spec:
  containers: [{name: a, env: [{$patch: replace}, {value: b}], args: null}]
  parts: [b]
  nodeSelector: {$patch: replace, a: b}
