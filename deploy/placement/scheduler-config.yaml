apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
leaderElection: {leaderElect: true, resourceNamespace: emk-system, resourceName: emk-scheduler}
percentageOfNodesToScore: 100   # by default a large cluster is sampled, and the best node may not be offered
profiles:
- schedulerName: emk
  plugins:
    score:
      # EMK takes the place of these. The plug-ins that weigh what a pod's author asked for stay on.
      disabled:
      - name: NodeResourcesFit
      - name: NodeResourcesBalancedAllocation
      - name: ImageLocality
  pluginConfig:
  - name: PodTopologySpread
    args: {defaultingType: List, defaultConstraints: []}   # spread only the pods that ask for it
extenders:
- urlPrefix: http://emk-extender.emk-system.svc:8888
  filterVerb: filter
  prioritizeVerb: prioritize
  weight: 1                # at most 100 points; a pod's own preferences are worth up to 200 each
  nodeCacheCapable: true   # send names, not whole nodes
  ignorable: true          # pods are still scheduled while EMK is down
  httpTimeout: 5s
