apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  storageClassName: fast
  volumeAttributesClassName: gold
  volumeMode: Block
  volumeName: data
  selector: {matchLabels: {disk: ssd}}
  resources: {requests: {storage: 1Gi}, limits: {storage: 2Gi}}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: last}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: filled}
spec:
  accessModes: [ReadWriteOncePod]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: example.com, kind: Backup, name: last}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: on-node}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  persistentVolumeReclaimPolicy: Retain
  storageClassName: local
  volumeMode: Filesystem
  local: {path: /mnt/disk}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: remote}
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 1Gi}
  volumeAttributesClassName: gold
  claimRef: {name: data, namespace: shop}
  mountOptions: [noatime]
  csi:
    driver: csi.example.com
    volumeHandle: shop
    nodePublishSecretRef: {name: shop, namespace: shop}
    nodeExpandSecretRef: {name: shop, namespace: shop}
    controllerExpandSecretRef: {name: shop, namespace: shop}
    controllerPublishSecretRef: {name: shop, namespace: shop}
    nodeStageSecretRef: {name: shop, namespace: shop}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: example.com/Fast
parameters: {type: ssd}
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a, b]}]}]
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: gold}
driverName: csi.example.com
parameters: {iops: "500"}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: csi.example.com}
spec:
  attachRequired: false
  fsGroupPolicy: File
  volumeLifecycleModes: [Persistent, Ephemeral]
  tokenRequests: [{audience: vault, expirationSeconds: 3600}]
