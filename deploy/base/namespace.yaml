apiVersion: v1
kind: Namespace
metadata:
  name: emk-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
