# Every field of EMK and Tenant as first released. Later releases must still open this file.
apiVersion: emk.io/v1alpha1
kind: EMK
metadata: {name: main}
spec:
  mode: Enforce
  capacity: {cpu: "64", memory: 256Gi}
  reserve: {cpu: "2"}
  nodeSelector: {matchLabels: {rack: a}}
  tenantSelector: {matchLabels: {pool: main}}
  tenants:
  - {id: retail, cpuRequest: "8", memoryRequest: 16Gi, diskRequest: 100Gi}
  policy: ScoreProportional
  sharing: Dominant
  reclaim: Attrition
  criteria:
  - {name: priority, weight: 3.0, min: 0.0, max: 100.0}
  - {name: qos}
  normalization: fixed
  qos:
    latency: {loosest: 100.0, tightest: 1.0, weight: 2.0}
    throughput: {weight: 0.0}
    availability: {weight: 0.0}
  fairness: {qos: 0.0, balance: 1.0, equity: 3.0}
  scoreBoost: 5.0
  scoreScale: {cpu: "4"}
  usageHalfLife: 7d
  agingPeriod: 5m
  metricsMaxAge: 1m30s
  hysteresis: 0.1
  writeBudget: 50
status:
  observedGeneration: 1
  tenantCount: 2
  capacity: {cpu: "62"}
  allocated: {cpu: "62"}
  used: {cpu: "10"}
  scores: {search: 0.5}
  tenants: [{id: retail, score: 0.5}]
  warnings: [A warning.]
  conditions: [{type: Ready, status: "True", reason: Enforced}]
---
apiVersion: emk.io/v1alpha1
kind: Tenant
metadata: {name: search}
spec:
  namespace: search
  requests: {cpu: "24", nvidia.com/gpu: "2"}
  min: {cpu: "4"}
  max: {cpu: "32"}
  weight: 2.0
  priority: 3.0
  qos: {latency: 50.0, throughput: 800.0, availability: 99.9}
  parent: retail
  isolation:
    owners: [{kind: ServiceAccount, name: deployer, namespace: ci}]
    defaultRequests: {cpu: 50m}
    networkPolicy: true
    allowFrom: [ingress]
    dashboard: true
status:
  observedGeneration: 1
  pool: main
  score: 0.5
  quota: {cpu: "32"}
  used: {cpu: "10"}
  reason: "cpu: at its max of 32"
  conditions: [{type: Ready, status: "True", reason: Enforced}]
