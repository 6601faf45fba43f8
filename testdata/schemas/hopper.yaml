# A source of format-2.pb, with an example of every constraint that a compiled schema holds.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hoppers.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Hopper, plural: hoppers}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations:
        - rule: "!has(self.status) || self.status.phase == 'Full'"
        properties:
          metadata:
            type: object
            properties:
              name: {type: string, maxLength: 8}
          status:
            type: object
            properties:
              phase: {type: string, enum: [Full]}
              replicas: {type: integer}
          spec:
            type: object
            x-kubernetes-validations:
            - rule: self.low <= self.high
              message: low is above high
              messageExpression: "'low is %d above high'.format([self.low - self.high])"
              fieldPath: .low
            - rule: self.grain == oldSelf.grain
            - rule: "!has(self.label) || self.label != self.grain"
              message: the label repeats the grain
              messageExpression: "'the label is just ' + self.label"
            properties:
              replicas: {type: integer}
              grain: {type: string, enum: [barley, wheat], default: wheat}
              label: {type: string, pattern: "^[a-z]+$", minLength: 2, maxLength: 8}
              low: {type: integer, minimum: 0, default: 1}
              high: {type: integer, maximum: 100, exclusiveMaximum: true, default: 10}
              step: {type: integer, multipleOf: 5, allOf: [{minimum: 5}], not: {enum: [15]}}
              address: {type: string, anyOf: [{format: ipv4}, {format: ipv6}]}
              source:
                type: object
                minProperties: 1
                maxProperties: 2
                oneOf: [{required: [silo]}, {required: [truck]}]
                properties:
                  silo: {type: string}
                  truck: {type: string}
              gates:
                type: array
                minItems: 1
                maxItems: 3
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                x-kubernetes-validations:
                - rule: self.all(gate, gate.width > 0)
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string}
                    width: {type: integer, default: 1}
