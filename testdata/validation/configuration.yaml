apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
    pod-security.kubernetes.io/enforce-version: v1.30
spec: {finalizers: [kubernetes]}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: shop}
secrets: [{name: token}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: shop}
data: {.app_settings-1: text}
binaryData: {logo.png: AAEC}
---
apiVersion: v1
kind: Secret
metadata: {name: tls}
type: kubernetes.io/tls
data: {tls.crt: YQ==}
stringData: {tls.key: b}
---
apiVersion: v1
kind: Secret
metadata: {name: pull}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"auths": {}}'}
---
apiVersion: v1
kind: Secret
metadata: {name: old-pull}
type: kubernetes.io/dockercfg
data: {.dockercfg: e30=}
---
apiVersion: v1
kind: Secret
metadata: {name: login}
type: kubernetes.io/basic-auth
stringData: {username: shop}
---
apiVersion: v1
kind: Secret
metadata: {name: ssh}
type: kubernetes.io/ssh-auth
stringData: {ssh-privatekey: key}
---
apiVersion: v1
kind: Secret
metadata: {name: token, annotations: {kubernetes.io/service-account.name: shop}}
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: all}
spec:
  hard: {requests.cpu: 4, limits.memory: 8Gi, services: 5, count/jobs.batch: 3, requests.example.com/gpu: 1}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: scoped}
spec:
  hard: {pods: 10, cpu: 2}
  scopes: [NotTerminating]
  scopeSelector:
    matchExpressions:
    - {scopeName: PriorityClass, operator: In, values: [high]}
    - {scopeName: NotBestEffort, operator: Exists}
---
apiVersion: v1
kind: LimitRange
metadata: {name: shop}
spec:
  limits:
  - type: Container
    min: {cpu: 100m}
    defaultRequest: {cpu: 200m, example.com/gpu: 1}
    default: {cpu: 1, example.com/gpu: 1}
    max: {cpu: 2}
    maxLimitRequestRatio: {cpu: 10}
  - {type: Pod, max: {memory: 4Gi}}
  - {type: PersistentVolumeClaim, min: {storage: 1Gi}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: "shop:Reader"}
rules: [{apiGroups: [""], resources: [pods], resourceNames: [shop], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: health}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {health: "true"}}]}
rules: [{nonResourceURLs: [/healthz], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "shop:Reader"}
subjects:
- {kind: ServiceAccount, name: shop}
- {kind: Group, name: Shop Team, apiGroup: rbac.authorization.k8s.io}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: health}
roleRef: {kind: ClusterRole, name: health}
subjects: [{kind: ServiceAccount, name: shop, namespace: shop}, {kind: User, name: probe}]
