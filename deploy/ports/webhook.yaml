apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: emk-ports}
webhooks:
- name: ports.emk.io
  admissionReviewVersions: [v1]
  clientConfig:   # the operator adds its certificate and a secret path
    service: {name: emk-ports, namespace: emk-system}
  failurePolicy: Ignore
  sideEffects: NoneOnDryRun
  timeoutSeconds: 25   # a claim waits up to 20 s behind others on its port
  namespaceSelector:
    matchExpressions:
    - {key: emk.io/ports, operator: Exists}
  rules:
  - apiGroups: [""]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [services]
  matchConditions:
  - name: names-a-new-port
    expression: >-
      (has(object.spec.ports) && object.spec.ports.exists(p, has(p.nodePort) &&
      (oldObject == null || !has(oldObject.spec.ports) ||
      !oldObject.spec.ports.exists(q, has(q.nodePort) && q.nodePort == p.nodePort)))) ||
      (has(object.spec.healthCheckNodePort) &&
      (oldObject == null || !has(oldObject.spec.healthCheckNodePort)))
  - name: is-no-move
    expression: "!has(request.options.fieldManager) || request.options.fieldManager != 'emk-ports'"
---
apiVersion: v1
kind: Service
metadata:
  name: emk-ports
  namespace: emk-system
  labels: {app.kubernetes.io/name: emk}
spec:
  selector: {app.kubernetes.io/name: emk}
  ports:
  - {name: webhook, port: 443, targetPort: webhook}
