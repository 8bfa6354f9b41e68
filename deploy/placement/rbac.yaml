# The extender only reads. Binding pods is left to kube-scheduler, under its own account.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: emk-placement}
rules:
- apiGroups: [""]
  resources: [namespaces, nodes, persistentvolumeclaims, pods, resourcequotas]
  verbs: [list, watch]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [roles, rolebindings]
  verbs: [list, watch]
- apiGroups: [networking.k8s.io]
  resources: [networkpolicies]
  verbs: [list, watch]
- apiGroups: [resource.k8s.io]
  resources: [deviceclasses]
  verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-placement}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: emk-placement}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
