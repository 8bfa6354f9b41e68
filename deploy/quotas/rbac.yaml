apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: emk-quotas}
rules:
- apiGroups: [emk.io]
  resources: [emks, tenants]
  verbs: [get, list, watch]
- apiGroups: [emk.io]
  resources: [emks/status, tenants/status]
  verbs: [patch]
- apiGroups: [""]
  resources: [namespaces, nodes, pods, resourcequotas]
  verbs: [list, watch]
# Server-side apply names the object even when it creates it, so no other quota can be written.
- apiGroups: [""]
  resources: [resourcequotas]
  resourceNames: [emk]
  verbs: [get, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-quotas}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: emk-quotas}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
