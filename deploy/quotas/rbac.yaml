apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: emk-quotas}
rules:
- apiGroups: [emk.io]
  resources: [emks, tenants]
  verbs: [list, watch]
- apiGroups: [emk.io]
  resources: [emks/status, tenants/status]
  verbs: [patch]
- apiGroups: [""]
  resources: [namespaces, nodes, pods, persistentvolumeclaims, limitranges, resourcequotas]
  verbs: [list, watch]
- apiGroups: [apps]
  resources: [deployments, replicasets, statefulsets]
  verbs: [list, watch]
- apiGroups: [batch]
  resources: [jobs]
  verbs: [list, watch]
# Under Recommend, to find templates that a quota would refuse.
- apiGroups: [apps]
  resources: [daemonsets]
  verbs: [list, watch]
- apiGroups: [batch]
  resources: [cronjobs]
  verbs: [list, watch]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [list, watch]
- apiGroups: [node.k8s.io]
  resources: [runtimeclasses]
  verbs: [list, watch]
# To learn why a controller could not create a pod.
- apiGroups: [""]
  resources: [events]
  verbs: [list]
- apiGroups: [metrics.k8s.io]
  resources: [pods]
  verbs: [list]
# To wake a blocked workload with an annotation. The status subresource cannot change what a pod runs.
- apiGroups: [apps]
  resources: [replicasets/status, statefulsets/status]
  verbs: [patch]
- apiGroups: [batch]
  resources: [jobs/status]
  verbs: [patch]
# Server-side apply names the object even when it creates it, so no other quota can be written.
- apiGroups: [""]
  resources: [resourcequotas]
  resourceNames: [emk, emk-stand-in]
  verbs: [get, create, patch, delete]
# To put a change in force at once, while a pod waits for it.
- apiGroups: [""]
  resources: [resourcequotas/status]
  resourceNames: [emk]
  verbs: [patch]
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations]
  resourceNames: [emk-quotas]
  verbs: [get, create, patch]
# A new leader enters its name in fence.yaml's policy.
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingadmissionpolicies]
  resourceNames: [emk-leader-fence]
  verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-quotas}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: emk-quotas}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: emk-usage-history, namespace: emk-system}
rules:
- apiGroups: [""]
  resources: [configmaps]
  verbs: [get, create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: emk-quotas-webhook, namespace: emk-system}
rules:
- apiGroups: [discovery.k8s.io]
  resources: [endpointslices]
  resourceNames: [emk-quotas]
  verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: emk-quotas-webhook, namespace: emk-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: emk-quotas-webhook}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: emk-usage-history, namespace: emk-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: emk-usage-history}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
