apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: emk, namespace: emk-system}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow   # an operator that cannot start must not hold up a drain
  selector:
    matchLabels: {app.kubernetes.io/name: emk}
