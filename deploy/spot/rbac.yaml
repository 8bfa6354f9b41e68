apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: emk-spot}
rules:
- apiGroups: [emk.io]
  resources: [spotscalers]
  verbs: [get, list, watch]
- apiGroups: [emk.io]
  resources: [spotscalers/status]
  verbs: [patch]
# Of these, only the scale subresources are written, so no pod template or machine template can be changed.
- apiGroups: [apps]
  resources: [deployments]
  verbs: [get]
- apiGroups: [apps]
  resources: [deployments/scale]
  verbs: [get, update]
- apiGroups: [cluster.x-k8s.io]
  resources: [machinedeployments, clusters]
  verbs: [get]
- apiGroups: [cluster.x-k8s.io]
  resources: [machinedeployments/scale]
  verbs: [get, update]
# To read interruption notices, and to choose the machines and workers that go.
- apiGroups: [""]
  resources: [nodes]
  verbs: [get, list, watch]
- apiGroups: [""]
  resources: [pods]
  verbs: [list, delete]
- apiGroups: [cluster.x-k8s.io]
  resources: [machines]
  verbs: [get, list, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-spot}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: emk-spot}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
