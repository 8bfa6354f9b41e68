# Generated from the Java types by CrdsTest. Do not edit.
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "spotscalers.emk.io"
spec:
  group: "emk.io"
  names:
    kind: "SpotScaler"
    plural: "spotscalers"
    singular: "spotscaler"
  scope: "Cluster"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".status.mode"
      name: "Mode"
      priority: 0
      type: "string"
    - jsonPath: ".status.action"
      name: "Action"
      priority: 0
      type: "string"
    - jsonPath: ".status.jobMonitor.backlog"
      name: "Backlog"
      priority: 0
      type: "integer"
    - jsonPath: ".status.replicas"
      name: "Replicas"
      priority: 0
      type: "integer"
    - jsonPath: ".status.conditions[?(@.type==\"DeadlineKept\")].reason"
      name: "Deadline"
      priority: 0
      type: "string"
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
              avoidFor:
                description: "How long no instance is asked of an offering that has failed. Default: 30m."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              cheapRatio:
                description: "The highest spot price over on-demand that is cheap. Default: 0.65."
                maximum: 1.0
                minimum: 0.0
                type: "number"
              cycle:
                description: "The time between decisions. Default: 10m."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              deployment:
                description: "The Deployment whose replicas work the queue."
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
              hourlyBudget:
                description: "The most that the instances may cost, in US dollars an hour. It wins over the deadline."
                minimum: 0.0
                type: "number"
              maxInstances:
                description: "The most instances in all. The deadline relies on getting this many on demand."
                maximum: 10000.0
                minimum: 1.0
                type: "integer"
              maxPriceAge:
                description: "How long prices are trusted after they were read. Default: 1h."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              mode:
                default: "Recommend"
                description: "Recommend, the default, only publishes the plan. Enforce scales."
                enum:
                - "Enforce"
                - "Recommend"
                type: "string"
              onDemand:
                description: "The machines that keep the deadline when no spot is to be had."
                properties:
                  hourlyPrice:
                    description: "US dollars an hour, in place of the price feed's figure."
                    exclusiveMinimum: true
                    minimum: 0.0
                    type: "number"
                  instanceType:
                    description: "The provider's name for the type, such as m5.large."
                    type: "string"
                  machineDeployment:
                    description: "The Cluster API MachineDeployment to scale. Give one for every offering or for none."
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
                  replicasPerInstance:
                    description: "How many of the Deployment's replicas fit on one instance."
                    minimum: 1.0
                    type: "integer"
                  zone:
                    description: "The availability zone. Needed for spot on AWS, where each zone has its own price."
                    type: "string"
                required:
                - "instanceType"
                - "replicasPerInstance"
                type: "object"
              queue:
                description: "The queue: either rabbitmq or prometheus. Their addresses are the operator's options."
                properties:
                  prometheus:
                    description: "Queries to the operator's Prometheus, of one series each."
                    properties:
                      backlog:
                        description: "The jobs that wait or are being worked on."
                        type: "string"
                      enqueued:
                        description: "A counter of all the jobs that have arrived."
                        type: "string"
                      oldestAge:
                        description: "The oldest job's age in seconds."
                        type: "string"
                    required:
                    - "backlog"
                    type: "object"
                  rabbitmq:
                    description: "A queue of the operator's RabbitMQ."
                    properties:
                      name:
                        description: "The queue's name."
                        type: "string"
                      vhost:
                        description: "The virtual host. Default: /."
                        type: "string"
                    required:
                    - "name"
                    type: "object"
                type: "object"
              spot:
                description: "The spot offerings to choose among."
                items:
                  properties:
                    instanceType:
                      description: "The provider's name for the type, such as m5.large."
                      type: "string"
                    machineDeployment:
                      description: "The Cluster API MachineDeployment to scale. Give one for every offering or for none."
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
                    replicasPerInstance:
                      description: "How many of the Deployment's replicas fit on one instance."
                      minimum: 1.0
                      type: "integer"
                    zone:
                      description: "The availability zone. Needed for spot on AWS, where each zone has its own price."
                      type: "string"
                  required:
                  - "instanceType"
                  - "replicasPerInstance"
                  type: "object"
                maxItems: 200
                type: "array"
              startUp:
                description: "The longest time from asking for an instance until its replicas work. Default: 5m."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              timePerJob:
                description: "How long one replica takes over one job, such as 1.5s."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              tolerance:
                description: "The age by which a job must be finished, such as 3h."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              weights:
                description: "The weights by which spot offerings are ranked."
                properties:
                  interruptions:
                    description: "Of recent interruptions. Default: 1."
                    minimum: 0.0
                    type: "number"
                  price:
                    description: "Of the price per replica. Default: 10."
                    minimum: 0.0
                    type: "number"
                  volatility:
                    description: "Of the price's volatility over the last day. Default: 1."
                    minimum: 0.0
                    type: "number"
                type: "object"
            required:
            - "deployment"
            - "maxInstances"
            - "onDemand"
            - "queue"
            - "timePerJob"
            - "tolerance"
            type: "object"
          status:
            properties:
              action:
                description: "The rule that decided: Idle, Clear, Wait, KeepDeadline, FallBack or Hold."
                type: "string"
              conditions:
                description: "Ready and DeadlineKept."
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
              decidedAt:
                description: "When the plan was made."
                type: "string"
              hourlyCost:
                description: "What those instances cost, in US dollars an hour."
                type: "number"
              instances:
                description: "The instances under the plan, of each offering that has or had some."
                items:
                  properties:
                    after:
                      type: "integer"
                    before:
                      type: "integer"
                    instanceType:
                      type: "string"
                    market:
                      type: "string"
                    zone:
                      type: "string"
                  type: "object"
                type: "array"
              jobMonitor:
                description: "The backlog, its age, and whether the deadline is at risk."
                properties:
                  ageEstimated:
                    type: "boolean"
                  arrivalRate:
                    type: "number"
                  atRisk:
                    type: "boolean"
                  backlog:
                    type: "integer"
                  oldestAgeSeconds:
                    type: "integer"
                  readable:
                    type: "boolean"
                type: "object"
              machineDeployments:
                additionalProperties:
                  type: "integer"
                description: "The most replicas that it has lately given each MachineDeployment, by namespace/name."
                type: "object"
              memory:
                description: "What the next decision needs to know. It is the operator's own."
                properties:
                  offerings:
                    items:
                      properties:
                        failedAt:
                          type: "string"
                        failures:
                          type: "number"
                        heldUntil:
                          type: "string"
                        instanceType:
                          type: "string"
                        market:
                          type: "string"
                        planned:
                          type: "integer"
                        starting:
                          items:
                            properties:
                              count:
                                type: "integer"
                              since:
                                type: "string"
                            type: "object"
                          type: "array"
                        zone:
                          type: "string"
                      type: "object"
                    type: "array"
                  queue:
                    properties:
                      arrivalRates:
                        items:
                          type: "number"
                        type: "array"
                      assumedDone:
                        type: "integer"
                      backlog:
                        items:
                          properties:
                            count:
                              type: "integer"
                            since:
                              type: "string"
                          type: "object"
                        type: "array"
                      enqueued:
                        type: "integer"
                      peakReplicas:
                        properties:
                          count:
                            type: "integer"
                          since:
                            type: "string"
                        type: "object"
                      readAt:
                        type: "string"
                      readyReplicas:
                        type: "integer"
                      replicas:
                        type: "integer"
                      seenAt:
                        type: "string"
                    type: "object"
                type: "object"
              mode:
                description: "Whether the plan was applied or only recommended."
                enum:
                - "Enforce"
                - "Recommend"
                type: "string"
              observedGeneration:
                description: "The generation of the spec that this status describes."
                type: "integer"
              reasons:
                description: "Why the plan is as it is."
                items:
                  type: "string"
                type: "array"
              replicas:
                description: "The Deployment's replicas under the plan."
                type: "integer"
              spotSaver:
                description: "Each spot offering's price against on-demand, best first."
                items:
                  properties:
                    avoided:
                      type: "boolean"
                    cheap:
                      type: "boolean"
                    instanceType:
                      type: "string"
                    interruptions:
                      type: "number"
                    onDemandPrice:
                      type: "number"
                    price:
                      type: "number"
                    ratio:
                      type: "number"
                    readAt:
                      type: "string"
                    score:
                      type: "number"
                    since:
                      type: "string"
                    source:
                      type: "string"
                    verdict:
                      type: "string"
                    volatility:
                      type: "number"
                    zone:
                      type: "string"
                  type: "object"
                type: "array"
              warnings:
                description: "What needs attention."
                items:
                  type: "string"
                type: "array"
            type: "object"
        type: "object"
    served: true
    storage: true
    subresources:
      status: {}
