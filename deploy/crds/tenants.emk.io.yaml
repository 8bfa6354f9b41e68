# Generated from the Java types by CrdsTest. Do not edit.
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "tenants.emk.io"
spec:
  group: "emk.io"
  names:
    kind: "Tenant"
    plural: "tenants"
    singular: "tenant"
  scope: "Cluster"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".status.pool"
      name: "Pool"
      priority: 0
      type: "string"
    - jsonPath: ".status.score"
      name: "Score"
      priority: 0
      type: "number"
    - jsonPath: ".status.quota.cpu"
      name: "CPU"
      priority: 0
      type: "string"
    - jsonPath: ".status.used.cpu"
      name: "CPU-Used"
      priority: 0
      type: "string"
    - jsonPath: ".status.quota.memory"
      name: "Memory"
      priority: 0
      type: "string"
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
      name: "State"
      priority: 0
      type: "string"
    - jsonPath: ".status.reason"
      name: "Reason"
      priority: 1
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
          status:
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
        type: "object"
    served: true
    storage: true
    subresources:
      status: {}
