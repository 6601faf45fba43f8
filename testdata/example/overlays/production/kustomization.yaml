apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: production

resources:
- ../../base

components:
- ../../components/metrics

images:
- name: shop
  newName: example.com/shop
  newTag: 2.4.1

replicas:
- name: shop
  count: 3

configMapGenerator:
- name: shop-settings
  behavior: merge
  literals:
  - LOG_LEVEL=warning

patches:
- path: resources.yaml
