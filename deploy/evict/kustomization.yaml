# Lets pools with reclaim: Evict lend idle floors and take them back. It needs ../quotas, and no restart.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- rbac.yaml
