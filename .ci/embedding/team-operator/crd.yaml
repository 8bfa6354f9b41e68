apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: teams.example.org}
spec:
  group: example.org
  scope: Cluster
  names: {kind: Team, plural: teams}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          metadata:
            type: object
            properties:
              name: {type: string, maxLength: 63, pattern: '^[-a-z0-9]+$'}
          spec:
            type: object
            required: [weight, cpus]
            properties:
              weight: {type: integer, minimum: 1, maximum: 100}
              cpus: {type: integer, minimum: 0, maximum: 10000}
