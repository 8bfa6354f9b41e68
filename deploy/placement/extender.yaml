apiVersion: v1
kind: Service
metadata:
  name: emk-extender
  namespace: emk-system
  labels: {app.kubernetes.io/name: emk}
spec:
  selector: {app.kubernetes.io/name: emk}
  sessionAffinity: ClientIP   # a replica knows only of the pods that it has scored itself
  ports:
  - {name: extender, port: 8888, targetPort: extender}
---
# The extender asks for no credentials, so only the scheduler may reach it. The operator's other ports stay open.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: emk-extender, namespace: emk-system}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: emk}
  policyTypes: [Ingress]
  ingress:
  - from:
    - podSelector:
        matchLabels: {app.kubernetes.io/name: emk-scheduler}
    ports:
    - {port: 8888, protocol: TCP}
  - ports:
    - {port: 1, endPort: 8887, protocol: TCP}
    - {port: 8889, endPort: 65535, protocol: TCP}
