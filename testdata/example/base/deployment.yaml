apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  template:
    spec:
      containers:
      - name: shop
        image: shop
        ports:
        - name: http
          containerPort: 8080
        envFrom:
        - configMapRef:
            name: shop-settings
        readinessProbe:
          httpGet: {path: /ready, port: http}
