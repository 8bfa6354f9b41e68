apiVersion: apps/v1
kind: Deployment
metadata:
  name: emk
  namespace: {{ .Release.Namespace }}
  labels: {app.kubernetes.io/name: emk}
spec:
  replicas: {{ .Values.replicas }}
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
      {{- range $field, $value := pick .Values "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName" }}
      {{- if $value }}
      {{ $field }}: {{ toJson $value }}
      {{- end }}
      {{- end }}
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
        image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | toJson }}
        args:
        - operator
        - --namespace={{ .Release.Namespace }}
        - --leader-elect
        - --bind-address=0.0.0.0
        - --http-port=8080
        - --webhook-port=9443
        {{- range list "quotas" "placement" "ports" "spot" "hosts" }}
        {{- if get $.Values.features . }}
        - --enable={{ . }}
        {{- end }}
        {{- end }}
        {{- if .Values.features.isolation }}
        - --quotas-owner-role=edit
        {{- end }}
        {{- if .Values.features.placement }}
        - --extender-port=8888
        {{- end }}
        {{- range .Values.extraArgs }}
        - {{ toJson . }}
        {{- end }}
        ports:
        - {name: http, containerPort: 8080}
        - {name: webhook, containerPort: 9443}
        {{- if .Values.features.placement }}
        - {name: extender, containerPort: 8888}
        {{- end }}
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
        resources: {{ toJson .Values.resources }}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
      volumes:
      - {name: tmp, emptyDir: {}}
