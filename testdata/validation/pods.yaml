apiVersion: v1
kind: Pod
metadata:
  name: containers
  generateName: containers-
  labels: {app: shop, example.com/tier: web}
  annotations:
    Example.com/Note: any text
    controller.kubernetes.io/pod-deletion-cost: "-5"
    container.apparmor.security.beta.kubernetes.io/app: runtime/default
    seccomp.security.alpha.kubernetes.io/pod: localhost/shop.json
  finalizers: [example.com/keep, orphan]
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: shop, uid: a1, controller: true}
  - {apiVersion: v1, kind: ConfigMap, name: shop, uid: b2, controller: false}
spec:
  restartPolicy: OnFailure
  activeDeadlineSeconds: 60
  terminationGracePeriodSeconds: 20
  hostname: shop
  subdomain: web
  hostAliases: [{ip: 192.0.2.1, hostnames: [db.example.com]}]
  dnsPolicy: None
  dnsConfig:
    nameservers: [192.0.2.53, "2001:db8::53", 192.0.2.54]
    searches: [example.com.]
    options: [{name: ndots, value: "2"}]
  readinessGates: [{conditionType: example.com/ready}]
  imagePullSecrets: [{name: pull}]
  volumes: [{name: data}, {name: disk, persistentVolumeClaim: {claimName: disk}}]
  initContainers:
  - name: setup
    image: setup:1
    ports: [{containerPort: 81, hostPort: 8080}]
    volumeMounts: [{name: data, mountPath: /data, subPathExpr: logs}]
  containers:
  - name: app
    image: shop:1
    imagePullPolicy: IfNotPresent
    terminationMessagePolicy: FallbackToLogsOnError
    ports:
    - {name: http, containerPort: 80, hostPort: 8080, protocol: TCP}
    - {name: dns, containerPort: 53, hostPort: 8080, protocol: UDP, hostIP: 192.0.2.1}
    - {containerPort: 82}
    env:
    - {name: MODE, value: fast}
    - {name: A, valueFrom: {configMapKeyRef: {name: shop, key: a.txt, optional: true}}}
    - {name: B, valueFrom: {secretKeyRef: {name: shop, key: b}}}
    - {name: C, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: status.podIP}}}
    - {name: D, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
    - {name: E, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
    - {name: F, valueFrom: {resourceFieldRef: {resource: requests.memory, divisor: 1Mi}}}
    envFrom: [{prefix: DB_, configMapRef: {name: db}}, {secretRef: {name: db}}]
    resources:
      requests: {cpu: 100m, memory: 64Mi, example.com/gpu: 1, hugepages-2Mi: 4Mi}
      limits: {cpu: 1, memory: 1Gi, ephemeral-storage: 1Gi, example.com/gpu: 1, hugepages-2Mi: 4Mi}
    livenessProbe:
      httpGet: {port: http, path: /, scheme: HTTPS, httpHeaders: [{name: Accept, value: a/b}]}
      initialDelaySeconds: 1
      timeoutSeconds: 1
      periodSeconds: 5
      successThreshold: 1
      failureThreshold: 3
    readinessProbe: {tcpSocket: {port: 80}, successThreshold: 2}
    startupProbe: {exec: {command: [ready]}}
    lifecycle: {postStart: {httpGet: {port: 80}}, preStop: {exec: {command: [stop]}}}
    volumeMounts:
    - {name: data, mountPath: /data, subPath: shop, readOnly: true}
    - {name: data, mountPath: /all, mountPropagation: HostToContainer}
    volumeDevices: [{name: disk, devicePath: /dev/disk}]
---
apiVersion: v1
kind: Pod
metadata: {name: newer-fields}
spec:
  os: {name: linux}
  hostUsers: false
  schedulingGates: [{name: example.com/gate}]
  resourceClaims:
  - {name: gpu, resourceClaimName: gpu}
  - {name: nic, resourceClaimTemplateName: nic}
  resources: {requests: {cpu: 1}, limits: {cpu: 2}}
  securityContext:
    appArmorProfile: {type: Localhost, localhostProfile: shop}
    supplementalGroupsPolicy: Strict
    seLinuxChangePolicy: Recursive
  volumes: [{name: data}]
  initContainers:
  - name: proxy
    image: proxy:1
    restartPolicy: Always
    startupProbe: {grpc: {port: 9000}, terminationGracePeriodSeconds: 5}
  containers:
  - name: app
    image: shop:1
    env: [{name: "1 odd:name", value: a}]
    resources: {claims: [{name: gpu, request: first}]}
    resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]
    lifecycle: {preStop: {sleep: {seconds: 5}}}
    securityContext: {procMount: Unmasked}
    volumeMounts:
    - {name: data, mountPath: /a, readOnly: true, recursiveReadOnly: Enabled, mountPropagation: None}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: security}
template:
  spec:
    hostNetwork: true
    hostPID: false
    shareProcessNamespace: true
    serviceAccountName: shop
    runtimeClassName: sandbox
    priorityClassName: high
    preemptionPolicy: Never
    nodeName: node-1.example.com
    overhead: {cpu: 10m}
    securityContext:
      runAsUser: 1000
      runAsGroup: 1000
      fsGroup: 1000
      supplementalGroups: [4]
      fsGroupChangePolicy: OnRootMismatch
      seccompProfile: {type: RuntimeDefault}
      sysctls: [{name: kernel.shm_rmid_forced, value: "1"}]
    volumes: [{name: host, hostPath: {path: /var/log, type: Directory}}]
    containers:
    - name: app
      image: shop:1
      ports: [{containerPort: 80, hostPort: 80}]
      securityContext:
        runAsUser: 1
        privileged: false
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL], add: [NET_ADMIN]}
        seccompProfile: {type: Localhost, localhostProfile: shop.json}
    - name: agent
      image: agent:1
      securityContext: {privileged: true, allowPrivilegeEscalation: true}
      volumeMounts: [{name: host, mountPath: /host, mountPropagation: Bidirectional}]
---
apiVersion: v1
kind: PodTemplate
metadata: {name: windows}
template:
  spec:
    os: {name: windows}
    hostNetwork: true
    securityContext:
      windowsOptions: {gmsaCredentialSpecName: shop, runAsUserName: 'CORP\shop', hostProcess: true}
    containers:
    - {name: app, image: shop:1, securityContext: {windowsOptions: {hostProcess: true}}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: scheduling}
template:
  metadata: {labels: {app: shop}, annotations: {note: text}}
  spec:
    containers: [{name: app, image: shop:1}]
    nodeSelector: {kubernetes.io/os: linux}
    tolerations:
    - {operator: Exists}
    - {key: spot, operator: Equal, value: "true", effect: NoSchedule}
    - {key: example.com/down, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
    topologySpreadConstraints:
    - maxSkew: 1
      minDomains: 2
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
      nodeAffinityPolicy: Honor
      nodeTaintsPolicy: Ignore
      labelSelector: {matchLabels: {app: shop}}
      matchLabelKeys: [pod-template-hash]
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchExpressions:
            - {key: disk, operator: In, values: [ssd]}
            - {key: cores, operator: Gt, values: ["4"]}
            - {key: spot, operator: DoesNotExist}
            matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
        preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 10, preference: {matchExpressions: [{key: disk, operator: In, values: [nvme]}]}}
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector: {matchExpressions: [{key: app, operator: In, values: [db]}]}
          namespaces: [data]
          namespaceSelector: {matchLabels: {team: data}}
          matchLabelKeys: [release]
          mismatchLabelKeys: [tenant]
      podAntiAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            labelSelector: {matchExpressions: [{key: app, operator: Exists}]}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: volumes}
template:
  spec:
    containers: [{name: app, image: shop:1}]
    volumes:
    - {name: a, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
    - {name: b, configMap: {name: shop, defaultMode: 420, items: [{key: a, path: a/b, mode: 256}]}}
    - {name: c, secret: {secretName: shop, defaultMode: 256, items: [{key: a, path: a}]}}
    - name: d
      downwardAPI:
        items:
        - {path: labels, fieldRef: {fieldPath: metadata.labels}}
        - {path: cpu, resourceFieldRef: {containerName: app, resource: limits.cpu}}
    - name: e
      projected:
        defaultMode: 420
        sources:
        - configMap: {name: shop, items: [{key: a, path: a}]}
        - secret: {name: shop, items: [{key: b, path: b}]}
        - downwardAPI: {items: [{path: c, fieldRef: {fieldPath: metadata.name}}]}
        - serviceAccountToken: {path: token, audience: shop, expirationSeconds: 3600}
    - name: f
      ephemeral:
        volumeClaimTemplate:
          metadata: {labels: {app: shop}}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    - {name: g, nfs: {server: nfs.example.com, path: /shop}}
    - {name: h, csi: {driver: csi.example.com, nodePublishSecretRef: {name: shop}}}
    - {name: i, gitRepo: {repository: shop.git, directory: shop}}
    - name: j
      iscsi:
        targetPortal: 192.0.2.1:3260
        iqn: iqn.2001-04.com.example:shop
        lun: 1
        chapAuthSession: true
        secretRef: {name: chap}
    - {name: k, fc: {targetWWNs: [500a0982991b8dc5], lun: 2}}
    - {name: l, awsElasticBlockStore: {volumeID: vol-1, partition: 1}}
    - {name: m, gcePersistentDisk: {pdName: shop}}
    - {name: "n", azureFile: {secretName: shop, shareName: shop}}
    - {name: o, cephfs: {monitors: ["192.0.2.1:6789"]}}
    - {name: p, rbd: {monitors: ["192.0.2.1:6789"], image: shop}}
    - {name: q, flexVolume: {driver: example.com/flex}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: rare-volumes}
template:
  spec:
    containers: [{name: app, image: shop:1}]
    volumes:
    - {name: a, azureDisk: {diskName: a, diskURI: /subscriptions/a, kind: Managed, cachingMode: None}}
    - {name: b, cinder: {volumeID: a}}
    - {name: c, fc: {wwids: [a]}}
    - {name: d, flocker: {datasetName: a}}
    - {name: e, glusterfs: {endpoints: a, path: b}}
    - {name: f, photonPersistentDisk: {pdID: a}}
    - {name: g, portworxVolume: {volumeID: a}}
    - {name: h, quobyte: {registry: "a:1", volume: b}}
    - {name: i, storageos: {volumeName: a}}
    - {name: j, vsphereVolume: {volumePath: a}}
