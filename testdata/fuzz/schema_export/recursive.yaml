definitions:
  Route:
    x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Route}]
    properties:
      template: {$ref: "#/definitions/io.k8s.api.core.v1.PodTemplateSpec"}
      routes:
        type: array
        items: {$ref: "#/definitions/Route"}
        x-kubernetes-patch-strategy: merge
        x-kubernetes-list-map-keys: [name, zone]
