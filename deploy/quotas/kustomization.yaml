apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- rbac.yaml
- fence.yaml
- webhook.yaml
patches:
- target: {kind: Deployment, name: emk}
  patch: |-
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: --enable=quotas}
