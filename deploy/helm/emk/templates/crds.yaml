{{- /* Helm neither upgrades nor deletes what is in a chart's crds folder. The quotas go only if the kind EMK does. */}}
{{- range $path, $_ := .Files.Glob "kustomize/crds/*.yaml" }}
{{- $crd := $.Files.Get $path }}
{{- if or $.Values.keepPools (ne (base $path) "emks.emk.io.yaml") }}
{{- $crd = $crd | replace "\nmetadata:\n" "\nmetadata:\n  annotations: {helm.sh/resource-policy: keep}\n" }}
{{- end }}
---
{{ $crd }}
{{- end }}
