# The operator with quotas. For more, list further folders as components here or in an overlay of your own.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- base
components:
- quotas
