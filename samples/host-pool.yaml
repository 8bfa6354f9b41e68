# Grows the MachineDeployment metal3/workers onto lent hosts, from one node to two. See docs/hosts.md.
apiVersion: emk.io/v1alpha1
kind: HostPool
metadata: {name: volunteers}
spec:
  mode: Enforce
  machineDeployment: {namespace: metal3, name: workers}
  hostSelector: {matchLabels: {pool: volunteers}}
  minReplicas: 1
  maxReplicas: 2
