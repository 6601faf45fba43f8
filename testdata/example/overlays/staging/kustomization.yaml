apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: staging

resources:
- ../../base

images:
- name: shop
  newName: example.com/shop
  newTag: 2.5.0-rc.1
