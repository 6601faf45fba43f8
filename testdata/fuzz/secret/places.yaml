apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Secret
  metadata:
    name: login
  stringData:
    token: &word hunter2
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: other
  data: {a: *word, b: "https://u:p@h/?key=a"}
---
apiVersion: example.com/v1
kind: Kustomization
metadata:
  name: other
spec:
  patches:
  - target: {kind: Secret}
    patch: |
      - {op: add, path: /data/a, value: b}

