# The extender, and a second kube-scheduler that calls it. A pod opts in with "schedulerName: emk".
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- rbac.yaml
- extender.yaml
- scheduler.yaml
configMapGenerator:
- name: emk-scheduler-config   # not the Lease's name, or kustomize would add its hash to the Role's resourceNames
  namespace: emk-system
  files: [scheduler-config.yaml]
patches:
- target: {kind: Deployment, name: emk}
  patch: |-
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: --enable=placement}
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: --extender-port=8888}
    - {op: add, path: /spec/template/spec/containers/0/ports/-, value: {name: extender, containerPort: 8888}}
