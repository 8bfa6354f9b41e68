apiVersion: v1
kind: ServiceAccount
metadata: {name: emk, namespace: emk-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: emk-leader-election, namespace: emk-system}
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]   # RBAC cannot limit create to a name
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [emk]
  verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: emk-leader-election, namespace: emk-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: emk-leader-election}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: emk-events}
rules:
- apiGroups: [""]
  resources: [events]
  verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-events}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: emk-events}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
