# Where the operator runs.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: emk-hosts}
rules:
- apiGroups: [emk.io]
  resources: [hostpools]
  verbs: [get, list, watch, patch]   # patch sets the finalizer
- apiGroups: [emk.io]
  resources: [hostpools/status]
  verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-hosts}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: emk-hosts}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
---
# Where Cluster API and Metal3 run. The BMCs' Secrets are never read.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: emk-hosts-management}
rules:
- apiGroups: [cluster.x-k8s.io]
  resources: [clusters]   # to see whether a ClusterClass topology states the replicas
  verbs: [get]
- apiGroups: [cluster.x-k8s.io]
  resources: [machinedeployments]
  verbs: [get, list, watch]
- apiGroups: [cluster.x-k8s.io]
  resources: [machinedeployments/scale]
  verbs: [update]
- apiGroups: [cluster.x-k8s.io]
  resources: [machines]
  verbs: [get, list, watch, patch, delete]
- apiGroups: [infrastructure.cluster.x-k8s.io]
  resources: [metal3machinetemplates]
  verbs: [list, watch]
- apiGroups: [metal3.io]
  resources: [baremetalhosts]
  verbs: [get, list, watch, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-hosts-management}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: emk-hosts-management}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
---
# In the cluster that the hosts join.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: emk-hosts-workload}
rules:
- apiGroups: [""]
  resources: [nodes]
  verbs: [get, list, watch, patch]
- apiGroups: [""]
  resources: [namespaces, persistentvolumeclaims, persistentvolumes, pods]
  verbs: [list, watch]
- apiGroups: [storage.k8s.io]
  resources: [csidrivers, csinodes, csistoragecapacities, storageclasses]
  verbs: [list, watch]
- apiGroups: [resource.k8s.io]
  resources: [deviceclasses, resourceclaims, resourceslices]
  verbs: [list, watch]
- apiGroups: [""]
  resources: [pods/eviction]
  verbs: [create]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-hosts-workload}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: emk-hosts-workload}
subjects:
- {kind: ServiceAccount, name: emk, namespace: emk-system}
