# The claims of ports.ledger, as the operator stores them in a cluster.
apiVersion: emk.io/v1alpha1
kind: PortLedger
metadata:
  name: class-a
spec:
  format: 1
  group: class-a
  claims:
  - port: 31000
    order: 1
    state: waiting
    namespace: ana
    name: nginx
    type: NodePort
    uid: 5d1c0c52-7a0e-4c59-9f0b-0c6d3a1e8b01
    spare: 32767
    since: "2025-04-08T09:31:02Z"
  - port: 31000
    order: 2
    state: waiting
    namespace: ana
    name: wordpress
    type: NodePort
    uid: b7f3e1a4-20c8-4d7b-8a55-6e9f1b2c3d02
    spare: 32766
    since: "2025-04-15T09:35:40Z"
  - port: 31000
    order: 3
    state: holding
    namespace: ben
    name: grafana
    type: NodePort
    uid: e94a6f10-3b5d-47e2-b1c7-8d0a2f4e5c03
    since: "2025-04-15T09:35:40Z"
  - port: 31001
    order: 1
    state: holding
    namespace: ben
    name: dns
    type: LoadBalancer
    uid: 1f8b9c77-64ae-4f03-a2d9-7c5e0b6a9d04
    targets: [32765]
    since: "2025-04-08T10:02:11Z"
  - port: 31001
    order: 2
    state: pending
    namespace: ana
    name: mail
    type: NodePort
    since: "2025-04-15T09:41:07.250Z"
---
apiVersion: emk.io/v1alpha1
kind: PortLedger
metadata:
  name: class-b
spec:
  format: 1
  group: class-b
  claims:
  - port: 31010
    order: 1
    state: yielded
    namespace: chie
    name: shop
    type: NodePort
    uid: a3c2d8e6-9f41-4b6a-85e0-2b7d4c1f6e05
    spare: 32764
    since: "2025-04-15T09:40:58Z"
