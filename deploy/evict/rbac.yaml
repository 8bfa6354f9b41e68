apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: emk-evict}
rules:
# An eviction honours PodDisruptionBudgets. EMK has no right to delete a pod.
- apiGroups: [""]
  resources: [pods/eviction]
  verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-evict}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: emk-evict}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
