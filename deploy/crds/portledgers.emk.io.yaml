# Generated from the Java types by CrdsTest. Do not edit.
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "portledgers.emk.io"
spec:
  group: "emk.io"
  names:
    kind: "PortLedger"
    plural: "portledgers"
    singular: "portledger"
  scope: "Cluster"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".spec.group"
      name: "Group"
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
              claims:
                description: "The claims, by port and then oldest first."
                items:
                  properties:
                    name:
                      description: "The Service's name."
                      type: "string"
                    namespace:
                      description: "The Service's namespace."
                      type: "string"
                    order:
                      description: "The place among the port's claims. A later claim has a higher one."
                      minimum: 1.0
                      type: "integer"
                    port:
                      description: "The node port that the Service asked for."
                      maximum: 65535.0
                      minimum: 1.0
                      type: "integer"
                    since:
                      description: "When the claim reached its state, like 2025-04-01T09:00:00Z."
                      type: "string"
                    spare:
                      description: "The spare port on which a yielded or waiting Service is."
                      maximum: 65535.0
                      minimum: 1.0
                      type: "integer"
                    state:
                      description: "pending, holding, yielded or waiting."
                      type: "string"
                    targets:
                      description: "Where moves that were recorded, but not yet seen to happen, would put the Service."
                      items:
                        type: "integer"
                      type: "array"
                    type:
                      description: "NodePort or LoadBalancer."
                      type: "string"
                    uid:
                      description: "The Service's UID. A pending claim has none."
                      type: "string"
                  required:
                  - "name"
                  - "namespace"
                  - "order"
                  - "port"
                  - "since"
                  - "state"
                  - "type"
                  type: "object"
                type: "array"
              format:
                description: "The version of this layout. EMK leaves a ledger of any other alone."
                type: "integer"
              group:
                description: "The value of the label emk.io/ports on the group's namespaces."
                type: "string"
            required:
            - "format"
            - "group"
            type: "object"
          status:
            properties:
              conditions:
                description: "Ready: whether the last repair succeeded, and if not, why."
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
            type: "object"
        type: "object"
    served: true
    storage: true
    subresources:
      status: {}
