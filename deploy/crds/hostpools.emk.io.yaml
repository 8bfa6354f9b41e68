# Generated from the Java types by CrdsTest. Do not edit.
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "hostpools.emk.io"
spec:
  group: "emk.io"
  names:
    kind: "HostPool"
    plural: "hostpools"
    singular: "hostpool"
  scope: "Cluster"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".spec.mode"
      name: "Mode"
      priority: 0
      type: "string"
    - jsonPath: ".status.replicas"
      name: "Replicas"
      priority: 0
      type: "integer"
    - jsonPath: ".status.desiredReplicas"
      name: "Desired"
      priority: 0
      type: "integer"
    - jsonPath: ".status.usableHosts"
      name: "Usable"
      priority: 0
      type: "integer"
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
      name: "State"
      priority: 0
      type: "string"
    - jsonPath: ".metadata.creationTimestamp"
      name: "Age"
      priority: 0
      type: "date"
    name: "v1alpha1"
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              drainTimeout:
                description: "The longest that an owner waits for a drain, whatever the budgets. Default: 15m."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              firstBackOff:
                description: "How long a failed host is set aside. It doubles with each failure in a row. Default: 10m."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              hostSelector:
                description: "The BareMetalHosts that may be chosen. Default: all in the namespace."
                properties:
                  matchExpressions:
                    description: "Further conditions, which must all hold."
                    items:
                      properties:
                        key:
                          type: "string"
                        operator:
                          type: "string"
                        values:
                          items:
                            type: "string"
                          type: "array"
                      type: "object"
                    type: "array"
                  matchLabels:
                    additionalProperties:
                      type: "string"
                    description: "Labels that must have these values."
                    type: "object"
                type: "object"
              idleAfter:
                description: "How long a node must be under-used before it goes. Default: 10m."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              idleBelow:
                description: "The share of its most requested resource below which a node is under-used. Default: 0.5."
                maximum: 1.0
                minimum: 0.0
                type: "number"
              longestBackOff:
                description: "Where that doubling stops. Default: 6h."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              machineDeployment:
                description: "The MachineDeployment that grows. The hosts are in its namespace."
                properties:
                  name:
                    pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                    type: "string"
                  namespace:
                    pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                    type: "string"
                required:
                - "name"
                - "namespace"
                type: "object"
              maxReplicas:
                description: "The most replicas. Default: as many as there are usable hosts."
                maximum: 1000000.0
                minimum: 0.0
                type: "integer"
              minLendingTime:
                description: "The time that a host must have left before its drain to be chosen. Default: 1h."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              minReplicas:
                description: "The fewest replicas, if there are hosts enough. Default: 0."
                maximum: 1000000.0
                minimum: 0.0
                type: "integer"
              mode:
                default: "Recommend"
                description: "Recommend writes only the status; Steer chooses hosts; Enforce also sets the replicas."
                enum:
                - "Enforce"
                - "Recommend"
                - "Steer"
                type: "string"
              nodeLabels:
                additionalProperties:
                  type: "string"
                description: "The labels that the bootstrap configuration gives a new node."
                type: "object"
              nodeTaints:
                description: "The taints that the bootstrap configuration gives a new node."
                items:
                  properties:
                    effect:
                      type: "string"
                    key:
                      type: "string"
                    timeAdded:
                      type: "string"
                    value:
                      type: "string"
                  type: "object"
                type: "array"
              provisioningTimeout:
                description: "How long a host may take to become a ready node. Default: 45m."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              reserved:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                  pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                  maxLength: 64
                  minimum: 0.0
                  nullable: true
                description: "What the system and daemons take of a host that was never a node. Default: 200m and 768Mi."
                type: "object"
              settleTime:
                description: "How long after a node has joined none goes for idleness. Default: 10m."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              unreadyTimeout:
                description: "How long a node may be unready before its host counts as failed. Default: 10m."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              weights:
                additionalProperties:
                  type: "number"
                description: "The weights of fit (default 2), timeLeft, reliability and given (1 each)."
                type: "object"
            required:
            - "machineDeployment"
            type: "object"
          status:
            properties:
              changes:
                description: "The plan's writes: as made under Enforce and Steer, as proposed under Recommend."
                items:
                  type: "string"
                type: "array"
              conditions:
                description: "Ready, EnoughHosts and DrainBlocked."
                items:
                  properties:
                    lastTransitionTime:
                      type: "string"
                    message:
                      type: "string"
                    observedGeneration:
                      type: "integer"
                    reason:
                      type: "string"
                    status:
                      type: "string"
                    type:
                      type: "string"
                  type: "object"
                type: "array"
              desiredReplicas:
                description: "The replicas once the plan is applied."
                type: "integer"
              hosts:
                description: "Where each host stands, and what is remembered of it."
                items:
                  properties:
                    detail:
                      description: "Why it is in that phase."
                      type: "string"
                    failures:
                      description: "The times that it failed, timed out or vanished."
                      type: "integer"
                    failuresInARow:
                      description: "The failures since it last joined."
                      type: "integer"
                    joinedAt:
                      description: "When the present loan's node was first ready."
                      type: "string"
                    joins:
                      description: "The times that it became a ready node."
                      type: "integer"
                    lentSeconds:
                      description: "The length of the loans that have ended."
                      type: "integer"
                    lentSince:
                      description: "When the present loan began."
                      type: "string"
                    machine:
                      description: "The Machine that holds the host now."
                      type: "string"
                    name:
                      description: "The name of the BareMetalHost."
                      type: "string"
                    owner:
                      description: "Who is credited with the time lent."
                      type: "string"
                    phase:
                      description: "Available, Chosen, Provisioning, Provisioned, Draining, Returning, Reclaimed, OutsideHours, SetAside, Unavailable or Gone."
                      type: "string"
                    room:
                      description: "The room that it then had for pods, beside its daemons."
                      type: "string"
                    setAsideUntil:
                      description: "When it may be tried again."
                      type: "string"
                    size:
                      description: "The hardware's resources when it was last a node."
                      type: "string"
                    stage:
                      description: "Which of the planner's clocks runs for it."
                      type: "string"
                    stageSince:
                      description: "When that clock started."
                      type: "string"
                  type: "object"
                type: "array"
              observedGeneration:
                description: "The generation of the spec that this status describes."
                type: "integer"
              reasons:
                description: "Why the replicas are what they are, and why under-used nodes stay."
                items:
                  type: "string"
                type: "array"
              replicas:
                description: "The replicas that the MachineDeployment had when the plan was made."
                type: "integer"
              seenTaints:
                additionalProperties:
                  items:
                    type: "string"
                  type: "array"
                description: "Unless the spec states nodeTaints, those that new nodes came with, by bootstrap configuration."
                type: "object"
              unplacedPods:
                description: "Why no host is added for a pod that needs a node."
                items:
                  type: "string"
                type: "array"
              usableHosts:
                description: "How many hosts the pool holds or could take now."
                type: "integer"
              warnings:
                description: "What a person should look into."
                items:
                  type: "string"
                type: "array"
            type: "object"
        type: "object"
    served: true
    storage: true
    subresources:
      status: {}
