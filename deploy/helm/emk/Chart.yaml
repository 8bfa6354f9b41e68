apiVersion: v2
name: emk
description: Shares one Kubernetes cluster among thousands of tenants
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
