# Empty, so that no pod waits for a webhook that nobody serves. The leader fills it in.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: emk-quotas}
---
# No selector: only the leader can raise a quota, and it enters its own address in the EndpointSlice emk-quotas.
apiVersion: v1
kind: Service
metadata:
  name: emk-quotas
  namespace: emk-system
  labels: {app.kubernetes.io/name: emk}
spec:
  ports:
  - {name: webhook, port: 443, targetPort: 9443}
