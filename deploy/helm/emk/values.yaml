# No image is published. docs/adopting.md says how to build one; name it here once it is in your registry.
image:
  repository: emk
  tag: ""   # the chart's appVersion
imagePullSecrets: []

# Each is the folder of that name in deploy/, with the rights that it needs and no others.
features:
  quotas: true
  evict: false       # for pools under reclaim: Evict
  isolation: false   # for tenants with spec.isolation
  grafana: false
  placement: false
  ports: false
  spot: false
  hosts: false

replicas: 2
resources:
  requests: {cpu: 250m, memory: 768Mi}
  limits: {memory: 768Mi}
nodeSelector: {}
tolerations: []
priorityClassName: ""
extraArgs: []   # further options of emk operator

# The second scheduler of features.placement. Name your registry, and your cluster's version.
schedulerImage: kube-scheduler:v1.34.3

# These two need the Prometheus Operator.
monitoring:
  serviceMonitor: false
  alerts: false
  labels: {}   # those by which your Prometheus selects them

# Uninstalling deletes the EMK pools, so that Kubernetes deletes their quotas. With true, the pools stay, and their quotas
# stay frozen until an operator runs again. Tenants and all other kinds stay either way.
keepPools: false
