# Generated from the Java types by CrdsTest. Do not edit.
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "emks.emk.io"
spec:
  group: "emk.io"
  names:
    kind: "EMK"
    plural: "emks"
    singular: "emk"
  scope: "Cluster"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".spec.mode"
      name: "Mode"
      priority: 0
      type: "string"
    - jsonPath: ".status.tenantCount"
      name: "Tenants"
      priority: 0
      type: "integer"
    - jsonPath: ".status.capacity.cpu"
      name: "CPU"
      priority: 0
      type: "string"
    - jsonPath: ".status.used.cpu"
      name: "CPU-Used"
      priority: 0
      type: "string"
    - jsonPath: ".status.capacity.memory"
      name: "Memory"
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
              agingPeriod:
                description: "The period over which a blocked tenant's priority ages. Default: 10m."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              capacity:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                  pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                  maxLength: 64
                  minimum: 0.0
                  nullable: true
                description: "What the pool divides. Default: the CPU, memory and devices of its ready nodes, less other pods' requests."
                type: "object"
              criteria:
                description: "The criteria. Default: priority, qos and fairness, weighted 2:1:1."
                items:
                  properties:
                    max:
                      description: "The high end of a fixed scale."
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^[-+]?[0-9.P]"
                      maxLength: 64
                    min:
                      description: "The low end of a fixed scale. Requests are in cores, bytes or devices."
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^[-+]?[0-9.P]"
                      maxLength: 64
                    name:
                      description: "priority, latency, throughput, availability, qos, fairness, or a resource."
                      type: "string"
                    weight:
                      description: "Its weight against the other criteria. Default: 1."
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^[-+]?[0-9.P]"
                      maxLength: 64
                      minimum: 0.0
                  required:
                  - "name"
                  type: "object"
                minItems: 1
                type: "array"
              fairness:
                description: "The weights inside the criterion fairness."
                properties:
                  balance:
                    description: "The weight of how little of the pool the tenant uses now. Default: 1."
                    x-kubernetes-preserve-unknown-fields: true
                    pattern: "^[-+]?[0-9.P]"
                    maxLength: 64
                    minimum: 0.0
                  equity:
                    description: "The weight of its entitlement against its past use. Default: 1."
                    x-kubernetes-preserve-unknown-fields: true
                    pattern: "^[-+]?[0-9.P]"
                    maxLength: 64
                    minimum: 0.0
                  qos:
                    description: "The weight of qos. Default: 1."
                    x-kubernetes-preserve-unknown-fields: true
                    pattern: "^[-+]?[0-9.P]"
                    maxLength: 64
                    minimum: 0.0
                type: "object"
              groupBy:
                description: "A label. The selected namespaces that have one value of it are one tenant."
                pattern: "^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$"
                type: "string"
              growth:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                  pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                  maxLength: 64
                  minimum: 0.0
                  nullable: true
                description: "What is admitted beyond the nodes, so that an autoscaler sees Pending pods."
                type: "object"
              holdDown:
                default: "2m"
                description: "How long the room that a service frees within its share stays its own."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              hysteresis:
                description: "The fraction by which a quota may be off its target with no write. Default: 0.05."
                x-kubernetes-preserve-unknown-fields: true
                pattern: "^[-+]?[0-9.P]"
                maxLength: 64
                minimum: 0.0
                maximum: 1.0
              metricsMaxAge:
                description: "The age past which live metrics are set aside. Default: 5m."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              mode:
                default: "Recommend"
                description: "Recommend publishes the plan and writes no quota. Enforce writes quotas."
                enum:
                - "Enforce"
                - "Recommend"
                type: "string"
              namespaceSelector:
                description: "Each namespace with these labels is a tenant, unless a declared tenant claims it. Default: none. {} selects all but the system's."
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
              nodeSelector:
                description: "The nodes that give the default capacity. Default: all."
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
              normalization:
                description: "vector, minmax, max, sum or fixed. Default: fixed if every criterion has bounds, else vector."
                pattern: "^(vector|minmax|max|sum|fixed)$"
                type: "string"
              policy:
                description: "FairShare (the default), or ScoreProportional, which ignores the capacity."
                pattern: "^(FairShare|ScoreProportional)$"
                type: "string"
              qos:
                description: "The scales and weights inside the criterion qos."
                properties:
                  availability:
                    description: "In per cent. Default: 90 to 99.999."
                    properties:
                      loosest:
                        description: "The target that counts as 0. Give it together with tightest."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                      tightest:
                        description: "The target that counts as 1."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                      weight:
                        description: "The part's weight. Default: 1."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                        minimum: 0.0
                    type: "object"
                  latency:
                    description: "In milliseconds. Default: 1000 to 1."
                    properties:
                      loosest:
                        description: "The target that counts as 0. Give it together with tightest."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                      tightest:
                        description: "The target that counts as 1."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                      weight:
                        description: "The part's weight. Default: 1."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                        minimum: 0.0
                    type: "object"
                  throughput:
                    description: "In requests a second. Default: 1 to 100000."
                    properties:
                      loosest:
                        description: "The target that counts as 0. Give it together with tightest."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                      tightest:
                        description: "The target that counts as 1."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                      weight:
                        description: "The part's weight. Default: 1."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                        minimum: 0.0
                    type: "object"
                type: "object"
              reclaim:
                default: "Attrition"
                description: "For a tenant above its share: Attrition stops refilling it while others wait, Hold lets it keep its use, and Evict also evicts its pods."
                pattern: "^(Attrition|Hold|Evict)$"
                type: "string"
              reserve:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                  pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                  maxLength: 64
                  minimum: 0.0
                  nullable: true
                description: "What is kept back from the capacity."
                type: "object"
              scoreBoost:
                description: "b in a tenant's share weight, weight * (1 + b * score). Default: 3."
                x-kubernetes-preserve-unknown-fields: true
                pattern: "^[-+]?[0-9.P]"
                maxLength: 64
                minimum: 0.0
              scoreScale:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                  pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                  maxLength: 64
                  minimum: 0.0
                  nullable: true
                description: "What a score of 1 gets under ScoreProportional. Default: 1 CPU and 2Gi."
                type: "object"
              sharing:
                description: "PerResource (the default), or Dominant for dominant resource fairness."
                pattern: "^(PerResource|Dominant)$"
                type: "string"
              takeBack:
                description: "The pace of evictions under reclaim: Evict."
                properties:
                  after:
                    default: "30s"
                    description: "How long a claim beyond the floor waits before pods are evicted for it."
                    pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                    type: "string"
                  minRuntime:
                    default: "10m"
                    description: "Such a claim spares younger pods."
                    pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                    type: "string"
                  perMinute:
                    default: 60
                    description: "The most evictions in a minute."
                    x-kubernetes-preserve-unknown-fields: true
                    pattern: "^[-+]?[0-9.P]"
                    maxLength: 64
                    minimum: 1.0
                    maximum: 1000000.0
                type: "object"
              tenantDefaults:
                description: "The spec of each tenant that namespaceSelector makes, less its namespaces."
                properties:
                  cpuRequest:
                    description: "Short for requests.cpu."
                    x-kubernetes-preserve-unknown-fields: true
                    pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                    maxLength: 64
                    minimum: 0.0
                  diskRequest:
                    description: "Short for requests.disk, which is requests.storage in the quota."
                    x-kubernetes-preserve-unknown-fields: true
                    pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                    maxLength: 64
                    minimum: 0.0
                  isolation:
                    description: "Opts in to a namespace and fences that EMK creates. Needs the rights in deploy/isolation."
                    properties:
                      allowFrom:
                        description: "Further namespaces whose pods may connect, such as that of an ingress controller."
                        items:
                          type: "string"
                        type: "array"
                      dashboard:
                        description: "Whether to add a Grafana dashboard that shows only this tenant. Default: false."
                        type: "boolean"
                      defaultRequests:
                        additionalProperties:
                          x-kubernetes-preserve-unknown-fields: true
                          pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                          maxLength: 64
                          minimum: 0.0
                          nullable: true
                        description: "The request of a container that states none. Default: 100m CPU and 128Mi memory."
                        type: "object"
                      networkPolicy:
                        description: "Whether to admit traffic only from the namespace's own pods. Default: true."
                        type: "boolean"
                      owners:
                        description: "Who is bound, in the namespace, to the ClusterRole that the operator names for owners."
                        items:
                          properties:
                            kind:
                              description: "User, Group or ServiceAccount."
                              pattern: "^(User|Group|ServiceAccount)$"
                              type: "string"
                            name:
                              description: "The name of the user, group or service account."
                              minLength: 1
                              type: "string"
                            namespace:
                              description: "A service account's namespace. Default: the tenant's."
                              pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                              type: "string"
                          required:
                          - "kind"
                          - "name"
                          type: "object"
                        type: "array"
                    type: "object"
                  lend:
                    additionalProperties:
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                      maxLength: 64
                      minimum: 0.0
                      nullable: true
                    description: "How much of each idle floor a pool that evicts may lend. Default: all."
                    type: "object"
                  max:
                    additionalProperties:
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                      maxLength: 64
                      minimum: 0.0
                      nullable: true
                    description: "Ceilings. Only what is already in use can keep a quota above them."
                    type: "object"
                  memoryRequest:
                    description: "Short for requests.memory."
                    x-kubernetes-preserve-unknown-fields: true
                    pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                    maxLength: 64
                    minimum: 0.0
                  min:
                    additionalProperties:
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                      maxLength: 64
                      minimum: 0.0
                      nullable: true
                    description: "Floors. Only a pool that evicts lends them, while they are idle."
                    type: "object"
                  namespace:
                    description: "The namespace that the quota limits. Default: tenant-<id>."
                    maxLength: 63
                    pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                    type: "string"
                  namespaceSelector:
                    description: "In place of namespace: all that have these labels, and that no tenant names."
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
                  namespaces:
                    description: "In place of namespace: several, which share the tenant's score, floors and ceilings."
                    items:
                      type: "string"
                    minItems: 1
                    type: "array"
                  parent:
                    description: "The id of another tenant of the pool, which then only groups its children."
                    maxLength: 253
                    minLength: 1
                    type: "string"
                  priority:
                    description: "Larger ranks higher. The default scoring tells 0 to 10 apart. Default: 0."
                    x-kubernetes-preserve-unknown-fields: true
                    pattern: "^[-+]?[0-9.P]"
                    maxLength: 64
                  qos:
                    description: "Targets for the quality of service."
                    properties:
                      availability:
                        description: "Per cent."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                        minimum: 0.0
                        maximum: 100.0
                      latency:
                        description: "Milliseconds, or a time such as 1.5s."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                        minimum: 0.0
                      throughput:
                        description: "Requests a second."
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^[-+]?[0-9.P]"
                        maxLength: 64
                        minimum: 0.0
                    type: "object"
                  requests:
                    additionalProperties:
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                      maxLength: 64
                      minimum: 0.0
                      nullable: true
                    description: "What the tenant asks for, by resource."
                    type: "object"
                  weight:
                    description: "Its weight against its siblings. With 0 it gets only what nobody else wants. Default: 1."
                    x-kubernetes-preserve-unknown-fields: true
                    pattern: "^[-+]?[0-9.P]"
                    maxLength: 64
                    minimum: 0.0
                type: "object"
              tenantSelector:
                description: "The Tenant resources that belong to the pool. Default: none. {} selects all."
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
              tenants:
                description: "Tenants declared in place. About 1,300 fit; use Tenant resources for more."
                items:
                  properties:
                    cpuRequest:
                      description: "Short for requests.cpu."
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                      maxLength: 64
                      minimum: 0.0
                    diskRequest:
                      description: "Short for requests.disk, which is requests.storage in the quota."
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                      maxLength: 64
                      minimum: 0.0
                    id:
                      description: "The tenant's id, unique in the pool."
                      maxLength: 253
                      minLength: 1
                      type: "string"
                    isolation:
                      description: "Opts in to a namespace and fences that EMK creates. Needs the rights in deploy/isolation."
                      properties:
                        allowFrom:
                          description: "Further namespaces whose pods may connect, such as that of an ingress controller."
                          items:
                            type: "string"
                          type: "array"
                        dashboard:
                          description: "Whether to add a Grafana dashboard that shows only this tenant. Default: false."
                          type: "boolean"
                        defaultRequests:
                          additionalProperties:
                            x-kubernetes-preserve-unknown-fields: true
                            pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                            maxLength: 64
                            minimum: 0.0
                            nullable: true
                          description: "The request of a container that states none. Default: 100m CPU and 128Mi memory."
                          type: "object"
                        networkPolicy:
                          description: "Whether to admit traffic only from the namespace's own pods. Default: true."
                          type: "boolean"
                        owners:
                          description: "Who is bound, in the namespace, to the ClusterRole that the operator names for owners."
                          items:
                            properties:
                              kind:
                                description: "User, Group or ServiceAccount."
                                pattern: "^(User|Group|ServiceAccount)$"
                                type: "string"
                              name:
                                description: "The name of the user, group or service account."
                                minLength: 1
                                type: "string"
                              namespace:
                                description: "A service account's namespace. Default: the tenant's."
                                pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                                type: "string"
                            required:
                            - "kind"
                            - "name"
                            type: "object"
                          type: "array"
                      type: "object"
                    lend:
                      additionalProperties:
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                        maxLength: 64
                        minimum: 0.0
                        nullable: true
                      description: "How much of each idle floor a pool that evicts may lend. Default: all."
                      type: "object"
                    max:
                      additionalProperties:
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                        maxLength: 64
                        minimum: 0.0
                        nullable: true
                      description: "Ceilings. Only what is already in use can keep a quota above them."
                      type: "object"
                    memoryRequest:
                      description: "Short for requests.memory."
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                      maxLength: 64
                      minimum: 0.0
                    min:
                      additionalProperties:
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                        maxLength: 64
                        minimum: 0.0
                        nullable: true
                      description: "Floors. Only a pool that evicts lends them, while they are idle."
                      type: "object"
                    namespace:
                      description: "The namespace that the quota limits. Default: tenant-<id>."
                      maxLength: 63
                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                      type: "string"
                    namespaceSelector:
                      description: "In place of namespace: all that have these labels, and that no tenant names."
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
                    namespaces:
                      description: "In place of namespace: several, which share the tenant's score, floors and ceilings."
                      items:
                        type: "string"
                      minItems: 1
                      type: "array"
                    parent:
                      description: "The id of another tenant of the pool, which then only groups its children."
                      maxLength: 253
                      minLength: 1
                      type: "string"
                    priority:
                      description: "Larger ranks higher. The default scoring tells 0 to 10 apart. Default: 0."
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^[-+]?[0-9.P]"
                      maxLength: 64
                    qos:
                      description: "Targets for the quality of service."
                      properties:
                        availability:
                          description: "Per cent."
                          x-kubernetes-preserve-unknown-fields: true
                          pattern: "^[-+]?[0-9.P]"
                          maxLength: 64
                          minimum: 0.0
                          maximum: 100.0
                        latency:
                          description: "Milliseconds, or a time such as 1.5s."
                          x-kubernetes-preserve-unknown-fields: true
                          pattern: "^[-+]?[0-9.P]"
                          maxLength: 64
                          minimum: 0.0
                        throughput:
                          description: "Requests a second."
                          x-kubernetes-preserve-unknown-fields: true
                          pattern: "^[-+]?[0-9.P]"
                          maxLength: 64
                          minimum: 0.0
                      type: "object"
                    requests:
                      additionalProperties:
                        x-kubernetes-preserve-unknown-fields: true
                        pattern: "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$"
                        maxLength: 64
                        minimum: 0.0
                        nullable: true
                      description: "What the tenant asks for, by resource."
                      type: "object"
                    weight:
                      description: "Its weight against its siblings. With 0 it gets only what nobody else wants. Default: 1."
                      x-kubernetes-preserve-unknown-fields: true
                      pattern: "^[-+]?[0-9.P]"
                      maxLength: 64
                      minimum: 0.0
                  required:
                  - "id"
                  type: "object"
                type: "array"
              usageHalfLife:
                description: "The half-life of the usage history behind fairness. Default: 24h."
                pattern: "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$"
                type: "string"
              weights:
                description: "Weights for cpu, memory, disk, priority, latency, throughput and availability."
                items:
                  type: "number"
                maxItems: 7
                minItems: 7
                type: "array"
              writeBudget:
                description: "The most quotas, and the most Tenant statuses, written in one cycle. Default: 500."
                x-kubernetes-preserve-unknown-fields: true
                pattern: "^[-+]?[0-9.P]"
                maxLength: 64
                minimum: 1.0
                maximum: 1000000.0
            type: "object"
            x-kubernetes-validations:
            - message: "weights and criteria both choose the criteria. Keep one."
              rule: "!(has(self.weights) && has(self.criteria))"
          status:
            properties:
              allocated:
                additionalProperties:
                  anyOf:
                  - type: "integer"
                  - type: "string"
                  x-kubernetes-int-or-string: true
                  pattern: "^\\+?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$"
                  minimum: 0
                  maxLength: 64
                description: "The sum of the tenants' quotas."
                type: "object"
              capacity:
                additionalProperties:
                  anyOf:
                  - type: "integer"
                  - type: "string"
                  x-kubernetes-int-or-string: true
                  pattern: "^\\+?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$"
                  minimum: 0
                  maxLength: 64
                description: "What the pool divides: as stated, or as taken from its nodes."
                type: "object"
              conditions:
                description: "Ready and TenantsReady; under Recommend, SafeToEnforce; with reclaim: Evict, CanTakeBack."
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
              evictions:
                description: "Under Recommend, the first 20 evictions that Enforce would make."
                items:
                  type: "string"
                type: "array"
              findings:
                description: "Under Recommend, the first 50 of what emk check reports, errors first."
                items:
                  properties:
                    message:
                      type: "string"
                    severity:
                      type: "string"
                    subject:
                      type: "string"
                  type: "object"
                type: "array"
              observedGeneration:
                description: "The generation of the spec that this status describes."
                type: "integer"
              scores:
                additionalProperties:
                  type: "number"
                description: "TOPSIS scores by id, for at most 1,500 tenants: inline ones first, then by id."
                type: "object"
              tenantCount:
                description: "How many tenants the pool has."
                type: "integer"
              tenants:
                description: "The state of at most 200 tenants that have no Tenant resource, those with a problem first."
                items:
                  properties:
                    borrowed:
                      additionalProperties:
                        anyOf:
                        - type: "integer"
                        - type: "string"
                        x-kubernetes-int-or-string: true
                        pattern: "^\\+?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$"
                        minimum: 0
                        maxLength: 64
                      description: "The part of its use that lies in others' idle floors, and can be taken back."
                      type: "object"
                    conditions:
                      description: "Ready, and Isolated if the tenant opts in."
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
                    floorUnmetSince:
                      description: "Since when it has waited for a pod that its floor covers."
                      type: "string"
                    id:
                      description: "The tenant's id."
                      type: "string"
                    lent:
                      additionalProperties:
                        anyOf:
                        - type: "integer"
                        - type: "string"
                        x-kubernetes-int-or-string: true
                        pattern: "^\\+?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$"
                        minimum: 0
                        maxLength: 64
                      description: "The part of its idle floors that other tenants are using."
                      type: "object"
                    namespaces:
                      description: "The first 20 namespaces that labels give it."
                      items:
                        type: "string"
                      type: "array"
                    observedGeneration:
                      description: "The generation of the spec that this status describes."
                      type: "integer"
                    obstacles:
                      description: "The first 5 budgets, stuck pods or refusals that keep it from taking its room back."
                      items:
                        type: "string"
                      type: "array"
                    pool:
                      description: "The EMK resource that the tenant belongs to."
                      type: "string"
                    quota:
                      additionalProperties:
                        anyOf:
                        - type: "integer"
                        - type: "string"
                        x-kubernetes-int-or-string: true
                        pattern: "^\\+?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$"
                        minimum: 0
                        maxLength: 64
                      description: "The quota: as written under Enforce, as proposed under Recommend."
                      type: "object"
                    reason:
                      description: "Which limit set the quota."
                      type: "string"
                    score:
                      description: "The TOPSIS score, from 0 to 1."
                      type: "number"
                    used:
                      additionalProperties:
                        anyOf:
                        - type: "integer"
                        - type: "string"
                        x-kubernetes-int-or-string: true
                        pattern: "^\\+?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$"
                        minimum: 0
                        maxLength: 64
                      description: "What the tenant's pods and claims request now."
                      type: "object"
                  type: "object"
                type: "array"
              used:
                additionalProperties:
                  anyOf:
                  - type: "integer"
                  - type: "string"
                  x-kubernetes-int-or-string: true
                  pattern: "^\\+?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$"
                  minimum: 0
                  maxLength: 64
                description: "The sum of the tenants' use."
                type: "object"
              warnings:
                description: "The first 20 warnings of the plan."
                items:
                  type: "string"
                type: "array"
            type: "object"
        type: "object"
    served: true
    storage: true
    subresources:
      status: {}
