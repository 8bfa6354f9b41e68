apiVersion: v1
kind: ServiceAccount
metadata: {name: emk-scheduler, namespace: emk-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-scheduler}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:kube-scheduler"}
subjects:
- {kind: ServiceAccount, name: emk-scheduler, namespace: emk-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: emk-scheduler-volumes}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:volume-scheduler"}
subjects:
- {kind: ServiceAccount, name: emk-scheduler, namespace: emk-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: emk-scheduler, namespace: emk-system}
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [emk-scheduler]
  verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: emk-scheduler, namespace: emk-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: emk-scheduler}
subjects:
- {kind: ServiceAccount, name: emk-scheduler, namespace: emk-system}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: emk-scheduler
  namespace: emk-system
  labels: {app.kubernetes.io/name: emk-scheduler}
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: emk-scheduler}
  template:
    metadata:
      labels: {app.kubernetes.io/name: emk-scheduler}
    spec:
      serviceAccountName: emk-scheduler
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: kube-scheduler
        image: kube-scheduler:v1.34.3   # set the registry, and your cluster's version, with kustomize's images field
        command: [kube-scheduler, --config=/etc/emk/scheduler-config.yaml, --secure-port=0]
        resources:
          requests: {cpu: 100m, memory: 256Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        volumeMounts:
        - {name: config, mountPath: /etc/emk, readOnly: true}
      volumes:
      - name: config
        configMap: {name: emk-scheduler-config}
