# A pool of 16 CPUs with one inline tenant and one Tenant resource, and their namespaces.
apiVersion: v1
kind: Namespace
metadata: {name: tenant-shop}
---
apiVersion: v1
kind: Namespace
metadata: {name: search}
---
apiVersion: emk.io/v1alpha1
kind: Tenant
metadata:
  name: search
  labels: {pool: main}
spec:
  namespace: search
  requests: {cpu: "12", memory: 48Gi}
  min: {cpu: "2"}
  priority: 3
---
apiVersion: emk.io/v1alpha1
kind: EMK
metadata: {name: main}
spec:
  mode: Enforce
  capacity: {cpu: "16", memory: 64Gi}
  tenantSelector:
    matchLabels: {pool: main}
  tenants:
  - id: shop
    cpuRequest: "8"
    memoryRequest: 16Gi
    priority: 7
    qos: {latency: 50, throughput: 800, availability: 99.9}
