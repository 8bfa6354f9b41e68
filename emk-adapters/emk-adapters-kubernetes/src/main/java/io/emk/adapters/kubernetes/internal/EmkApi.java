package io.emk.adapters.kubernetes.internal;

/** The names by which EMK is known to an API server. */
public final class EmkApi {
    /** The API group of every kind that EMK defines. */
    public static final String GROUP = "emk.io";

    /** The version of those kinds. */
    public static final String VERSION = "v1alpha1";

    /** EMK's field manager, the source of its Events, and its value of {@link #MANAGED_BY}. */
    public static final String MANAGER = "emk";

    /** The label on the objects that EMK creates. */
    public static final String MANAGED_BY = "app.kubernetes.io/managed-by";

    private EmkApi() {}
}
