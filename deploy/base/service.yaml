apiVersion: v1
kind: Service
metadata:
  name: emk-metrics
  namespace: emk-system
  labels: {app.kubernetes.io/name: emk}
spec:
  selector: {app.kubernetes.io/name: emk}
  ports:
  - {name: http, port: 8080, targetPort: http}
