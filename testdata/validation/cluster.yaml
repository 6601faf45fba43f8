apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: defaults}
webhooks:
- name: defaults.example.com
  admissionReviewVersions: [v1, v2]
  sideEffects: None
  failurePolicy: Ignore
  matchPolicy: Exact
  reinvocationPolicy: IfNeeded
  timeoutSeconds: 5
  clientConfig: {service: {name: hook, namespace: shop, path: /default/v1, port: 8443}}
  namespaceSelector: {matchLabels: {team: web}}
  rules:
  - {operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: [v1], resources: ["*", pods/*], scope: "*"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: checks}
webhooks:
- name: checks.example.com
  admissionReviewVersions: [v1beta1]
  sideEffects: NoneOnDryRun
  clientConfig: {url: "https://hook.example.com:8443/check"}
  objectSelector: {matchLabels: {app: shop}}
  matchConditions: [{name: always, expression: "true"}]
  rules: [{operations: ["*"], apiGroups: ["*"], apiVersions: ["*"], resources: ["*/*"]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: replicas}
spec:
  failurePolicy: Fail
  paramKind: {apiVersion: example.com/v1, kind: Limit}
  matchConstraints:
    matchPolicy: Equivalent
    resourceRules:
    - {operations: [CREATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments], resourceNames: [shop]}
    excludeResourceRules: [{operations: ["*"], apiGroups: [apps], apiVersions: [v1], resources: [daemonsets]}]
  variables: [{name: most, expression: "5"}, {name: twice, expression: variables.most * 2}]
  validations:
  - {expression: object.spec.replicas < variables.twice, message: too many, reason: Invalid}
  - {expression: "!has(object.variables.other)", messageExpression: "'see variables.other'"}
  auditAnnotations: [{key: count, valueExpression: "'many'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: replicas}
spec:
  policyName: replicas
  validationActions: [Deny, Audit]
  paramRef: {name: limit, namespace: shop, parameterNotFoundAction: Deny}
  matchResources: {namespaceSelector: {matchLabels: {team: web}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: baskets.shop.example.com}
spec:
  group: shop.example.com
  scope: Namespaced
  names: {kind: Basket, listKind: BasketList, plural: baskets, singular: basket, shortNames: [bk], categories: [shop]}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: {service: {name: hook, namespace: shop}}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      scale:
        specReplicasPath: .spec.count
        statusReplicasPath: .status.count
        labelSelectorPath: .status.selector
    additionalPrinterColumns: [{name: Count, type: integer, format: int32, jsonPath: .spec.count}]
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              count: {type: integer}
              size: {x-kubernetes-int-or-string: true}
              tags: {type: array, items: {type: string}}
              prices: {type: object, additionalProperties: {type: number}}
  - name: v1beta1
    served: true
    storage: false
    deprecated: true
    deprecationWarning: use v1
    schema: {openAPIV3Schema: {x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.metrics.example.com}
spec:
  group: metrics.example.com
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {name: metrics, namespace: shop, port: 443}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: sandbox
overhead: {podFixed: {cpu: 10m}}
scheduling: {nodeSelector: {sandbox: "true"}, tolerations: [{key: sandbox, operator: Exists}]}
---
apiVersion: v1
kind: Node
metadata: {name: node-1}
spec: {podCIDR: 10.2.0.0/24, taints: [{key: spot, value: "true", effect: NoSchedule}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
spec: {holderIdentity: shop, leaseDurationSeconds: 15, leaseTransitions: 1}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: shop}
spec:
  matchingPrecedence: 500
  distinguisherMethod: {type: ByUser}
  priorityLevelConfiguration: {name: shop}
  rules:
  - subjects:
    - {kind: ServiceAccount, serviceAccount: {name: shop, namespace: shop}}
    - {kind: Group, group: {name: shop}}
    - {kind: User, user: {name: shop}}
    resourceRules:
    - {verbs: [list], apiGroups: ["*"], resources: [pods], namespaces: [shop]}
    - {verbs: [get], apiGroups: [""], resources: [nodes], clusterScope: true}
    nonResourceRules: [{verbs: ["*"], nonResourceURLs: [/healthz/*]}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: shop}
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 10
    lendablePercent: 50
    borrowingLimitPercent: 100
    limitResponse: {type: Queue, queuing: {queues: 16, handSize: 4, queueLengthLimit: 50}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.example.com}
spec:
  selectors: [{cel: {expression: "true"}}]
  config: [{opaque: {driver: gpu.example.com, parameters: {mode: shared}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  metadata: {labels: {app: shop}}
  spec:
    devices:
      constraints: [{matchAttribute: example.com/numa}]
      requests:
      - {name: first, exactly: {deviceClassName: gpu.example.com, allocationMode: ExactCount, count: 2}}
      - {name: second, firstAvailable: [{name: any, deviceClassName: gpu.example.com}]}
