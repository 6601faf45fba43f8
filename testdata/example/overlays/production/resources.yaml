apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  template:
    spec:
      containers:
      - name: shop
        resources:
          requests: {cpu: 250m, memory: 256Mi}
          limits: {memory: 256Mi}
