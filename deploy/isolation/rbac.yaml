apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: emk-isolation}
rules:
- apiGroups: [""]
  resources: [namespaces]
  verbs: [create]
# Under Recommend, to find the traffic that a fence would cut off.
- apiGroups: [""]
  resources: [services]
  verbs: [list, watch]
- apiGroups: [networking.k8s.io]
  resources: [ingresses, networkpolicies]
  verbs: [list, watch]
- apiGroups: [""]
  resources: [limitranges, configmaps]
  resourceNames: [emk]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [networking.k8s.io]
  resources: [networkpolicies]
  resourceNames: [emk]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [rolebindings]
  resourceNames: [emk]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterroles]
  resourceNames: [edit]
  verbs: [bind]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-isolation}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: emk-isolation}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
