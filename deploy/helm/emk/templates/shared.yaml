{{- /* Rights, webhooks, Services and the fence are kustomize's own files, which kustomize/ links to. */}}
{{- $patterns := list "kustomize/base/{rbac,budget,service}.yaml" }}
{{- range $feature, $on := .Values.features }}
{{- if $on }}{{ $patterns = append $patterns (printf "kustomize/%s/*.yaml" $feature) }}{{ end }}
{{- end }}
{{- range $patterns }}
{{- range $path, $_ := $.Files.Glob . }}
{{- if not (has (base $path) (list "kustomization.yaml" "scheduler-config.yaml")) }}
---
{{ $.Files.Get $path | replace "emk-system" $.Release.Namespace | replace "kube-scheduler:v1.34.3" $.Values.schedulerImage }}
{{- end }}
{{- end }}
{{- end }}
{{- if .Values.features.placement }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: emk-scheduler-config, namespace: {{ .Release.Namespace }}}
data:
  scheduler-config.yaml: {{ .Files.Get "kustomize/placement/scheduler-config.yaml" | replace "emk-system" .Release.Namespace | toJson }}
{{- end }}
{{- if .Values.features.grafana }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: emk-dashboard
  namespace: {{ .Release.Namespace }}
  labels: {grafana_dashboard: "1"}
data:
  emk-pool.json: {{ .Files.Get "kustomize/grafana/emk-pool.json" | toJson }}
{{- end }}
