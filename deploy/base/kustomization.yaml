# The operator with no feature's rights. Add the folders beside this one as components; ../kustomization.yaml shows how.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../crds
- namespace.yaml
- rbac.yaml
- deployment.yaml
- budget.yaml
- service.yaml
