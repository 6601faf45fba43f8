apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
- deployment.yaml
- service.yaml

labels:
- pairs:
    app.kubernetes.io/name: shop
  includeSelectors: true

configMapGenerator:
- name: shop-settings
  envs:
  - settings.env
