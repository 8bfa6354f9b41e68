# Refuses a write that a leader sent before it was replaced. Its successor may have given that room to another tenant.
# As shipped, it refuses every write that a leader has signed. Each new leader adds a match condition that spares its own.
# The Lease is not a parameter of the policy, since an API server stops watching a parameter for good once its last binding
# has been deleted, as by a second installation (kubernetes/kubernetes#130887).
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: emk-leader-fence}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups: [""]
      apiVersions: [v1]
      operations: [CREATE, UPDATE]
      resources: [resourcequotas, configmaps]
  matchConditions:
  # So administrators can still edit and restore quotas.
  - name: written-by-emk
    expression: has(request.options.fieldManager) && request.options.fieldManager == 'emk'
  - name: signed-by-a-leader
    expression: has(object.metadata.annotations) && 'emk.io/leader' in object.metadata.annotations
  validations:
  - expression: "false"
    message: The writer is not the leader that this policy names.
---
# The operator may edit the policy and not this binding, which keeps the policy to EMK's own objects.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: emk-leader-fence}
spec:
  policyName: emk-leader-fence
  validationActions: [Deny]
  matchResources:
    objectSelector:
      matchLabels: {app.kubernetes.io/managed-by: emk}
    resourceRules:
    - apiGroups: [""]
      apiVersions: [v1]
      operations: [CREATE, UPDATE]
      resources: [resourcequotas, configmaps]
