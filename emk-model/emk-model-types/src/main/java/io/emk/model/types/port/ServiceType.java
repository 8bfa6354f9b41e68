package io.emk.model.types.port;

/** The types of Service that draw on the cluster's one pool of node ports. */
public enum ServiceType {
    /** {@code NodePort}. */
    NODE_PORT("NodePort"),

    /** {@code LoadBalancer}. */
    LOAD_BALANCER("LoadBalancer");

    private final String spelling;

    ServiceType(String spelling) {
        this.spelling = spelling;
    }

    /**
     * Parses the spelling that Kubernetes uses, in any letter case.
     *
     * @throws IllegalArgumentException for any other text
     */
    public static ServiceType parse(String text) {
        for (ServiceType type : values()) {
            if (type.spelling.equalsIgnoreCase(text)) {
                return type;
            }
        }
        throw new IllegalArgumentException("The type is '%s'. Use NodePort or LoadBalancer.".formatted(text));
    }

    /** Returns the spelling that Kubernetes uses. */
    @Override
    public String toString() {
        return spelling;
    }
}
