# A SpotScaler as the operator has stored it. Every later version must still read this file.
apiVersion: emk.io/v1alpha1
kind: SpotScaler
metadata: {name: meters, generation: 1}
spec:
  mode: Enforce
  deployment: {namespace: jobs, name: worker}
  queue:
    prometheus: {backlog: sum(lag), oldestAge: max(age), enqueued: sum(arrivals_total)}
  timePerJob: 1.5s
  tolerance: 2h30m
  cycle: 10m
  startUp: 4m500ms
  avoidFor: 1h
  maxPriceAge: 2h
  cheapRatio: 0.5
  hourlyBudget: 12.5
  maxInstances: 20
  weights: {price: 5}
  onDemand: {instanceType: large, replicasPerInstance: 30, hourlyPrice: 0.544}
  spot:
  - {instanceType: large, zone: a, replicasPerInstance: 30}
status:
  action: Wait
  memory:
    queue:
      readAt: "2025-01-01T12:00:00Z"
      backlog:
      - {since: "2025-01-01T11:40:00Z", count: 12000}
      - {since: "2025-01-01T11:50:00Z", count: 11000}
      enqueued: 900000
      arrivalRates: [18.5, 20]
      seenAt: "2025-01-01T12:00:00Z"
      replicas: 30
      readyReplicas: 0
      assumedDone: 0
      peakReplicas: {since: "2025-01-01T11:50:00Z", count: 60}
    offerings:
    - {instanceType: large, zone: a, market: spot, planned: 0, starting: [], failedAt: "2025-01-01T12:00:00Z", failures: 1.5}
