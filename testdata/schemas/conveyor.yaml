# The source of format-1.pb, with an example of everything that a compiled schema of that version
# holds. With hopper.yaml it is the source of format-2.pb.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: conveyors.example.com
spec:
  group: example.com
  scope: Cluster
  names: {kind: Conveyor, plural: conveyors}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [stations]
            properties:
              stations:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [hall, "on"]
                items:
                  type: object
                  required: [hall, "on"]
                  properties:
                    hall: {type: string}
                    "on": {type: string}
                    speed: {type: integer, format: int32, nullable: true}
              port: {x-kubernetes-int-or-string: true}
              tags:
                type: object
                additionalProperties: {type: string}
              cargo:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-preserve-unknown-fields: true
              pod:
                type: object
                properties:
                  containers:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        image: {type: string}
---
definitions:
  io.k8s.api.core.v1.PodSpec:
    properties:
      tolerations:
        type: array
        x-kubernetes-patch-strategy: merge
        x-kubernetes-patch-merge-key: key
