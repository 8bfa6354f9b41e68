{{- with .Values.features }}
{{- if not (or .quotas .placement .ports .spot .hosts) }}
{{- fail "No feature is on. Turn on one of features.quotas, placement, ports, spot and hosts." }}
{{- end }}
{{- if and (or .evict .isolation) (not .quotas) }}
{{- fail "features.evict and features.isolation are parts of features.quotas. Turn that on too." }}
{{- end }}
{{- if and (not .quotas) ($.Capabilities.APIVersions.Has "emk.io/v1alpha1/EMK") }}
{{- range (lookup "emk.io/v1alpha1" "EMK" "" "").items }}
{{- fail (printf "Without features.quotas, the quotas of pool '%s' would stay frozen. Delete the pool first." .metadata.name) }}
{{- end }}
{{- end }}
{{- end }}
