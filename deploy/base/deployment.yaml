apiVersion: apps/v1
kind: Deployment
metadata:
  name: emk
  namespace: emk-system
  labels: {app.kubernetes.io/name: emk}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: emk}
  template:
    metadata:
      labels: {app.kubernetes.io/name: emk}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      serviceAccountName: emk
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {app.kubernetes.io/name: emk}
      containers:
      - name: emk
        image: emk:0.1.0   # set your registry with kustomize's images field
        args:   # each component adds its own --enable
        - operator
        - --namespace=emk-system
        - --leader-elect
        - --bind-address=0.0.0.0
        - --http-port=8080
        - --webhook-port=9443   # opened only by features that have a webhook
        ports:
        - {name: http, containerPort: 8080}
        - {name: webhook, containerPort: 9443}
        startupProbe:
          httpGet: {path: /healthz, port: http}
          periodSeconds: 2
          failureThreshold: 60
        livenessProbe:
          httpGet: {path: /healthz, port: http}
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /readyz, port: http}
          timeoutSeconds: 5
        resources:
          requests: {cpu: 250m, memory: 768Mi}
          limits: {memory: 768Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
      volumes:
      - {name: tmp, emptyDir: {}}
