# The pool's dashboard, labelled for Grafana's dashboard sidecar. Or import emk-pool.json by hand.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
- name: emk-dashboard
  namespace: emk-system
  files: [emk-pool.json]
  options:
    disableNameSuffixHash: true
    labels: {grafana_dashboard: "1"}
