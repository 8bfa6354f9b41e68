# A small cluster in use, cut down from what kubectl get -A -o yaml prints. For emk import, check and allocate.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: node-1}
  status:
    allocatable: {cpu: "16", memory: 64Gi, pods: "110"}
    conditions: [{type: Ready, status: "True"}]
- {apiVersion: v1, kind: Namespace, metadata: {name: kube-system}}
- {apiVersion: v1, kind: Namespace, metadata: {name: monitoring}}
- {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {team: retail}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: shop-dev, labels: {team: retail}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: reports, labels: {team: data}}}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: reports}
  spec:
    hard: {requests.cpu: "10", requests.memory: 32Gi}
- apiVersion: v1
  kind: Pod
  metadata: {name: prometheus-0, namespace: monitoring}
  spec:
    nodeName: node-1
    containers: [{name: prometheus, image: prometheus, resources: {requests: {cpu: "1", memory: 4Gi}}}]
- apiVersion: v1
  kind: Pod
  metadata: {name: db, namespace: shop}
  spec:
    nodeName: node-1
    containers: [{name: db, image: db, resources: {requests: {cpu: "2", memory: 8Gi}}}]
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop}
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: web, image: web}]
- apiVersion: batch/v1
  kind: Job
  metadata: {name: monthly, namespace: reports}
  spec:
    parallelism: 20
    template:
      spec:
        restartPolicy: Never
        containers: [{name: report, image: report, resources: {requests: {cpu: "1", memory: 2Gi}}}]
