apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: emk-ports}
rules:
- apiGroups: [emk.io]
  resources: [portledgers]
  verbs: [get, list, watch, create, patch, delete]
- apiGroups: [emk.io]
  resources: [portledgers/status]
  verbs: [patch]
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get, list, watch]
# Node ports are one pool, so all Services are read. None can be created or deleted.
- apiGroups: [""]
  resources: [services]
  verbs: [get, list, watch, patch]
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations]
  resourceNames: [emk-ports]
  verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-ports}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: emk-ports}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
