# Lets tenants opt in to a namespace and fences. Use it beside quotas.
# To give owners another ClusterRole than edit, change it both here and in rbac.yaml.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- rbac.yaml
patches:
- target: {kind: Deployment, name: emk}
  patch: |-
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: --quotas-owner-role=edit}
