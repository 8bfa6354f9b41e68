# A HostPool as it is stored, with every field. Every later version must open it, so add samples and never edit this one.
apiVersion: emk.io/v1alpha1
kind: HostPool
metadata: {name: volunteers, generation: 3}
spec:
  mode: Enforce
  machineDeployment: {namespace: metal3, name: workers}
  hostSelector: {matchLabels: {pool: volunteers}}
  minReplicas: 1
  maxReplicas: 20
  nodeLabels: {lent: "true"}
  nodeTaints: [{key: lent, effect: NoSchedule}]
  reserved: {cpu: 500m, memory: 1Gi}
  idleBelow: 0.4
  idleAfter: 20m
  settleTime: 5m
  provisioningTimeout: 1h30m
  unreadyTimeout: 300s
  drainTimeout: 10m
  minLendingTime: 2h
  firstBackOff: 5m
  longestBackOff: 12h
  weights: {fit: 3, given: 0.5}
status:
  observedGeneration: 3
  replicas: 1
  desiredReplicas: 1
  usableHosts: 1
  changes: ["withdraw host lab-07: a machine has taken it"]
  reasons: ["Replicas 1: 1 in use."]
  warnings: ["No machine took host lab-08 in time, so it is set aside."]
  unplacedPods: ["batch/render-0: no host is free"]
  hosts:
  - name: lab-07
    phase: Provisioned
    owner: physics
    lentSeconds: 36000
    machine: workers-x7k2p
    lentSince: "2026-01-05T19:00:00Z"
    joinedAt: "2026-01-05T19:12:00Z"
    joins: 2
    stage: Busy
    stageSince: "2026-01-05T19:12:30Z"
    size: cpu=8,memory=16Gi,pods=110
    room: cpu=7800m,memory=15Gi,pods=108
  - name: lab-08
    phase: SetAside
    detail: it failed, and waits until 2026-01-05T21:05:00Z
    failures: 1
    failuresInARow: 1
    setAsideUntil: "2026-01-05T21:05:00Z"
  conditions:
  - {type: Ready, status: "True", reason: Enforced, message: "Replicas 1: 1 in use.", lastTransitionTime: "2026-01-01T09:00:00Z"}
