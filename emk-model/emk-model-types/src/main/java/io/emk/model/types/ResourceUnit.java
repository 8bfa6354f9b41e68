package io.emk.model.types;

/** What the amounts of a resource count, and the step in which that resource is handed out. */
public enum ResourceUnit {
    /** CPU, in steps of 1m. */
    MILLICORES(1),
    /** Memory, disk, ephemeral storage, huge pages and SGX EPC, in steps of 1Mi. */
    BYTES(1L << 20),
    /** Every other resource: devices and object counts, one at a time. */
    COUNT(1);

    private final long step;

    ResourceUnit(long step) {
        this.step = step;
    }

    /** Returns the unit of a resource. A name that is not known is counted. */
    public static ResourceUnit of(String resource) {
        String name = Resources.canonicalName(resource);
        return switch (name) {
            case Resources.CPU -> MILLICORES;
            case Resources.MEMORY, Resources.DISK, Resources.EPC, "ephemeral-storage" -> BYTES;
            default -> name.startsWith("hugepages-") || name.endsWith("/requests.storage") ? BYTES : COUNT;
        };
    }

    /** Returns the step, in this unit. */
    public long step() {
        return step;
    }
}
