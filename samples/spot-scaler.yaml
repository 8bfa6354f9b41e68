apiVersion: emk.io/v1alpha1
kind: SpotScaler
metadata: {name: meters}
spec:
  mode: Recommend
  deployment: {namespace: jobs, name: worker}
  queue:
    rabbitmq: {name: readings}
  timePerJob: 1.5s
  tolerance: 3h
  maxInstances: 20
  onDemand:
    instanceType: c6g.4xlarge
    replicasPerInstance: 30
    machineDeployment: {namespace: jobs, name: on-demand}
  spot:
  - instanceType: c6g.4xlarge
    zone: us-east-1a
    replicasPerInstance: 30
    machineDeployment: {namespace: jobs, name: spot-a}
  - instanceType: c6g.4xlarge
    zone: us-east-1b
    replicasPerInstance: 30
    machineDeployment: {namespace: jobs, name: spot-b}
