# One pool of 64 CPUs and 256Gi, and five tenants that together ask for more.
apiVersion: emk.io/v1alpha1
kind: EMK
metadata:
  name: main
spec:
  capacity: {cpu: "64", memory: 256Gi}
  tenantSelector:
    matchLabels: {pool: main}
  tenants:
  - id: checkout
    requests: {cpu: "12", memory: 32Gi}
    min: {cpu: "8"}
    priority: 9
    qos: {latency: 50, throughput: 800, availability: 99.95}
  - id: analytics
    requests: {cpu: "32", memory: 160Gi}
    priority: 4
  - id: sandbox
    requests: {cpu: "16", memory: 64Gi}
    max: {cpu: "4", memory: 16Gi}
---
apiVersion: emk.io/v1alpha1
kind: Tenant
metadata:
  name: search
  labels: {pool: main}
spec:
  namespace: search
  requests: {cpu: "24", memory: 96Gi}
  priority: 7
  qos: {latency: 120, throughput: 2000, availability: 99.9}
status:
  used: {cpu: "10", memory: 40Gi}
---
apiVersion: emk.io/v1alpha1
kind: Tenant
metadata:
  name: builds
  labels: {pool: main}
spec:
  requests: {cpu: "20", memory: 40Gi}
  priority: 2
status:
  used: {cpu: "18", memory: 36Gi}
