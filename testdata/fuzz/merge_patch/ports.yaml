apiVersion: v1
kind: Service
metadata: {name: a, finalizers: [a, b, null]}
spec:
  ports: [{port: 80}, {port: 53, protocol: UDP}, {protocol: TCP}, {}]
---
metadata: {finalizers: [c, a]}
spec:
  ports: [{port: 80, protocol: TCP}, {port: 53, $patch: delete}]
