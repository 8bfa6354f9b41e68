# Six nodes, four running pods and three pending ones, for emk place.
apiVersion: v1
kind: Node
metadata:
  name: general-1
  annotations: {measure.emk.io/hourly-price: "0.77"}
status:
  allocatable: {cpu: "16", memory: 64Gi, ephemeral-storage: 100Gi, pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: general-2
  annotations: {measure.emk.io/hourly-price: "0.31"}
status:
  allocatable: {cpu: "16", memory: 64Gi, ephemeral-storage: 100Gi, pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: general-3
  annotations: {measure.emk.io/hourly-price: "0.77"}
status:
  allocatable: {cpu: "16", memory: 64Gi, ephemeral-storage: 100Gi, pods: "110"}
  conditions: [{type: Ready, status: "False"}]
---
apiVersion: v1
kind: Node
metadata:
  name: sgx-1
  annotations: {measure.emk.io/hourly-price: "0.6"}
status:
  allocatable: {cpu: "8", memory: 8Gi, sgx.intel.com/epc: 93Mi, ephemeral-storage: 100Gi, pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: sgx-2
  annotations: {measure.emk.io/hourly-price: "0.6"}
status:
  allocatable: {cpu: "8", memory: 8Gi, sgx.intel.com/epc: 93Mi, ephemeral-storage: 100Gi, pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: shop-1
  labels: {emk.io/dedicated-to: shop}
  annotations: {measure.emk.io/hourly-price: "0.38"}
status:
  allocatable: {cpu: "8", memory: 32Gi, ephemeral-storage: 100Gi, pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: emk, namespace: search}
spec:
  hard: {requests.cpu: "24"}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: deny-ingress, namespace: search}
spec:
  podSelector: {}
---
apiVersion: v1
kind: Pod
metadata: {name: index-1, namespace: search}
spec:
  nodeName: general-1
  containers:
  - name: main
    image: index
    resources:
      requests: {cpu: "4", memory: 16Gi}
---
apiVersion: v1
kind: Pod
metadata: {name: notebook-1, namespace: lab}
spec:
  nodeName: general-2
  volumes: [{name: data, hostPath: {path: /data}}]
  containers:
  - name: main
    image: notebook
    resources:
      requests: {cpu: "10", memory: 40Gi}
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: shop}
spec:
  nodeName: shop-1
  containers:
  - name: main
    image: web
    resources:
      requests: {cpu: "1", memory: 4Gi}
---
apiVersion: v1
kind: Pod
metadata: {name: vault-1, namespace: bank}
spec:
  nodeName: sgx-2
  containers:
  - name: main
    image: vault
    resources:
      requests: {cpu: "1", memory: 1Gi}
      limits: {sgx.intel.com/epc: 32Mi}
---
apiVersion: v1
kind: Pod
metadata: {name: web-2, namespace: shop}
spec:
  containers:
  - name: main
    image: web
    resources:
      requests: {cpu: "1", memory: 4Gi}
---
apiVersion: v1
kind: Pod
metadata: {name: vault-2, namespace: bank}
spec:
  containers:
  - name: main
    image: vault
    resources:
      requests: {cpu: "1", memory: 1Gi}
      limits: {sgx.intel.com/epc: 32Mi}
---
apiVersion: v1
kind: Pod
metadata: {name: train-1, namespace: lab}
spec:
  containers:
  - name: main
    image: train
    resources:
      requests: {cpu: "14", memory: 32Gi}
