apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.shop.example.com}
spec:
  group: shop.example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues}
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
            required: [mode]
            x-kubernetes-validations:
            - rule: self.min <= self.max
            - rule: self.mode != 'Ordered' || has(self.key)
            properties:
              mode: {type: string, enum: [Ordered, Any]}
              key: {type: string, pattern: "^[a-z]+$", maxLength: 20}
              min: {type: integer, minimum: 0, default: 1}
              max: {type: integer, maximum: 100, default: 2}
              since: {type: string, format: date-time}
              tags: {type: array, minItems: 1, items: {type: string}, x-kubernetes-list-type: set}
              target:
                type: object
                oneOf: [{required: [host]}, {required: [service]}]
                properties: {host: {type: string, minLength: 1}, service: {type: string}}
              workers:
                type: array
                maxItems: 10
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  properties:
                    name:
                      type: string
                      maxLength: 63
                      x-kubernetes-validations: [{rule: "!self.startsWith('/')"}]
                    port: {x-kubernetes-int-or-string: true}
---
apiVersion: shop.example.com/v1
kind: Queue
metadata:
  name: orders
  labels: {app: shop}
  annotations: {example.com/note: text}
  finalizers: [drain]
spec:
  mode: Ordered
  key: customer
  min: 3
  max: 10
  since: "2024-01-01T00:00:00Z"
  tags: [new]
  target: {host: orders.example.com}
  workers: [{name: first, port: 80}, {name: second, port: http}]
