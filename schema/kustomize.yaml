# kustomize knows this much about its own file, whichever Kubernetes schema is in force.
# Upstream: kyaml/openapi/kustomizationapi.
definitions:
  io.k8s.config.kustomize.v1beta1.Kustomization:
    type: object
    x-kubernetes-group-version-kind:
    - {group: kustomize.config.k8s.io, version: v1beta1, kind: Kustomization}
    x-kubernetes-preserve-unknown-fields: true
    properties:
      configMapGenerator: &generators
        type: array
        items: {type: object}
        x-kubernetes-patch-strategy: merge
        x-kubernetes-patch-merge-key: name
      secretGenerator: *generators
