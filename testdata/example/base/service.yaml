apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  ports:
  - name: http
    port: 80
    targetPort: http
