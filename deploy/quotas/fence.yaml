# Refuses a write that a leader sent before it was replaced. Its successor may have given that room to another tenant.
# Only EMK's own writes are checked, so administrators can still edit and restore quotas.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: emk-leader-fence}
spec:
  failurePolicy: Fail
  paramKind: {apiVersion: coordination.k8s.io/v1, kind: Lease}
  matchConstraints:
    objectSelector:
      matchLabels: {app.kubernetes.io/managed-by: emk}
    resourceRules:
    - apiGroups: [""]
      apiVersions: [v1]
      operations: [CREATE, UPDATE]
      resources: [resourcequotas, configmaps]
  matchConditions:
  - name: written-by-emk
    expression: has(request.options.fieldManager) && request.options.fieldManager == 'emk'
  - name: signed-by-a-leader
    expression: has(object.metadata.annotations) && 'emk.io/leader' in object.metadata.annotations
  validations:
  # A holder from before the writer started cannot be its successor. An API server goes on seeing such a holder after this
  # policy has been deleted and made again (kubernetes/kubernetes#130887), and would otherwise refuse every write.
  - expression: >-
      (has(params.spec.holderIdentity) && params.spec.holderIdentity == object.metadata.annotations['emk.io/leader']) ||
      (has(params.spec.acquireTime) && 'emk.io/leader-started' in object.metadata.annotations &&
      timestamp(params.spec.acquireTime) < timestamp(object.metadata.annotations['emk.io/leader-started']))
    message: The writer no longer holds the Lease emk.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: emk-leader-fence}
spec:
  policyName: emk-leader-fence
  validationActions: [Deny]
  paramRef:
    name: emk
    namespace: emk-system
    parameterNotFoundAction: Allow   # no election, or EMK is being uninstalled
