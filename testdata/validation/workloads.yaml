apiVersion: apps/v1
kind: Deployment
metadata: {name: rolling}
spec:
  replicas: 2
  minReadySeconds: 5
  progressDeadlineSeconds: 60
  revisionHistoryLimit: 3
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
  selector:
    matchLabels: {app: shop}
    matchExpressions:
    - {key: tier, operator: In, values: [web]}
    - {key: app, operator: NotIn, values: [db]}
    - {key: canary, operator: DoesNotExist}
  template:
    metadata: {labels: {app: shop, tier: web}}
    spec: {restartPolicy: Always, containers: [{name: app, image: shop:1}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: recreated}
spec:
  minReadySeconds: 5
  strategy: {type: Recreate}
  selector: {matchExpressions: [{key: app, operator: Exists}]}
  template:
    metadata: {labels: {app: shop}}
    spec: {serviceAccount: shop, containers: [{name: app, image: shop:1}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: shop}
spec:
  replicas: 1
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {labels: {app: shop}}
    spec: {containers: [{name: app, image: shop:1}]}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: shop}
spec:
  replicas: 1
  selector: {app: shop}
  template:
    metadata: {labels: {app: shop}}
    spec: {containers: [{name: app, image: shop:1}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  minReadySeconds: 1
  revisionHistoryLimit: 1
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 10%}}
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: app, image: agent:1}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  serviceName: db
  minReadySeconds: 1
  revisionHistoryLimit: 1
  podManagementPolicy: Parallel
  ordinals: {start: 1}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      volumes: [{name: tmp}]
      containers:
      - name: db
        image: db:1
        volumeMounts: [{name: data, mountPath: /data}, {name: tmp, mountPath: /tmp}]
  volumeClaimTemplates:
  - metadata: {name: data, labels: {app: db}}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - metadata: {name: spare}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: {name: db-1}
revision: 1
data: {any: thing}
---
apiVersion: batch/v1
kind: Job
metadata: {name: indexed}
spec:
  completionMode: Indexed
  completions: 5
  parallelism: 2
  backoffLimit: 10
  backoffLimitPerIndex: 1
  maxFailedIndexes: 2
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 60
  managedBy: example.com/queue
  podReplacementPolicy: Failed
  successPolicy: {rules: [{succeededIndexes: "0,2-3", succeededCount: 1}]}
  podFailurePolicy:
    rules:
    - {action: FailIndex, onExitCodes: {containerName: work, operator: In, values: [1, 42]}}
    - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
  template:
    spec: {restartPolicy: Never, containers: [{name: work, image: work:1}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: manual}
spec:
  manualSelector: true
  selector: {matchLabels: {app: work}}
  template:
    metadata: {labels: {app: work}}
    spec: {restartPolicy: OnFailure, containers: [{name: work, image: work:1}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: "*/15 1-5,22 ? jan-jun MON"
  timeZone: Europe/Paris
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
  successfulJobsHistoryLimit: 1
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata: {labels: {app: work}}
    spec:
      backoffLimit: 1
      template:
        metadata: {labels: {app: work}}
        spec: {restartPolicy: Never, containers: [{name: work, image: work:1}]}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: simple}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
  minReplicas: 2
  maxReplicas: 4
  targetCPUUtilizationPercentage: 80
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: full}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
  maxReplicas: 4
  metrics:
  - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}
  - type: ContainerResource
    containerResource: {name: memory, container: app, target: {type: AverageValue, averageValue: 1Gi}}
  - {type: Pods, pods: {metric: {name: rate}, target: {type: AverageValue, averageValue: 10}}}
  - type: Object
    object:
      describedObject: {apiVersion: networking.k8s.io/v1, kind: Ingress, name: shop}
      metric: {name: hits, selector: {matchLabels: {verb: get}}}
      target: {type: Value, value: 1k}
  - {type: External, external: {metric: {name: queue}, target: {type: Value, value: 30}}}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 60, selectPolicy: Max}
    scaleDown: {policies: [{type: Percent, value: 10, periodSeconds: 60}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: shop}
spec:
  minAvailable: 50%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: {matchLabels: {app: shop}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: db}
spec: {maxUnavailable: 1}
