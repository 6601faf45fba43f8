apiVersion: v1
kind: Service
metadata: {name: inside}
spec:
  type: ClusterIP
  selector: {app: shop}
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
  internalTrafficPolicy: Local
  trafficDistribution: PreferClose
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4]
  ports:
  - {name: http, port: 80, targetPort: http, protocol: TCP, appProtocol: kubernetes.io/h2c}
  - {name: quic, port: 80, targetPort: 8080, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata: {name: headless}
spec: {clusterIP: None, clusterIPs: [None]}
---
apiVersion: v1
kind: Service
metadata: {name: by-address}
spec: {externalIPs: [192.0.2.1], externalTrafficPolicy: Local, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: on-nodes}
spec: {type: NodePort, externalTrafficPolicy: Cluster, ports: [{port: 80, nodePort: 30080}]}
---
apiVersion: v1
kind: Service
metadata: {name: outside}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  healthCheckNodePort: 30081
  allocateLoadBalancerNodePorts: false
  loadBalancerClass: example.com/lb
  loadBalancerIP: 192.0.2.2
  loadBalancerSourceRanges: [192.0.2.0/24]
  ports: [{port: 443}]
---
apiVersion: v1
kind: Service
metadata: {name: alias}
spec: {type: ExternalName, externalName: db.example.com.}
---
apiVersion: v1
kind: Endpoints
metadata: {name: db}
subsets:
- addresses: [{ip: 192.0.2.1, hostname: db, nodeName: node-1}]
  ports: [{name: sql, port: 5432, protocol: TCP}, {name: metrics, port: 9000}]
- notReadyAddresses: [{ip: "2001:db8::1"}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db-1}
addressType: IPv4
endpoints: [{addresses: [192.0.2.1], hostname: db, nodeName: node-1, hints: {forZones: [{name: a}]}}]
ports: [{name: sql, port: 5432, protocol: TCP, appProtocol: sql}, {port: 9000}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop, annotations: {kubernetes.io/ingress.class: public}}
spec:
  ingressClassName: public
  defaultBackend: {resource: {apiGroup: example.com, kind: Bucket, name: pages}}
  tls: [{hosts: [shop.example.com, "*.example.com"], secretName: shop}]
  rules:
  - host: shop.example.com
    http:
      paths:
      - {path: /api, pathType: Prefix, backend: {service: {name: api, port: {number: 80}}}}
      - {path: /a.*, pathType: ImplementationSpecific, backend: {service: {name: a, port: {name: http}}}}
  - host: "*.example.com"
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: public}
spec:
  controller: example.com/ingress
  parameters: {apiGroup: example.com, kind: Settings, name: public, scope: Namespace, namespace: web}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: shop}
spec:
  podSelector: {matchLabels: {app: shop}}
  policyTypes: [Ingress, Egress]
  ingress:
  - from: [{podSelector: {}, namespaceSelector: {matchLabels: {team: web}}}]
    ports: [{port: http, protocol: TCP}]
  egress:
  - to: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}]
    ports: [{port: 1000, endPort: 2000}]
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: {name: more}
spec: {cidrs: [10.1.0.0/24, "2001:db8::/112"]}
