package io.emk.adapters.spec.internal.text;

import java.util.regex.Pattern;

/** Tells which names and labels an API server takes. */
public final class KubernetesNames {
    private static final String WORD = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";

    /** A namespace's name, for a field's {@code @Pattern}. */
    public static final String DNS_LABEL = "^" + WORD + "$";

    private static final Pattern NAMESPACE = Pattern.compile("(?=.{1,63}$)" + WORD);
    private static final Pattern OBJECT = Pattern.compile("(?=.{1,253}$)%s(\\.%1$s)*".formatted(WORD));
    private static final Pattern LABEL = Pattern.compile("[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?");

    private KubernetesNames() {}

    public static boolean isNamespace(String name) {
        return NAMESPACE.matcher(name).matches();
    }

    public static boolean isObjectName(String name) {
        return OBJECT.matcher(name).matches();
    }

    public static boolean isLabelKey(String key) {
        int slash = key.indexOf('/');
        return (slash < 0 || isObjectName(key.substring(0, slash)))
                && LABEL.matcher(key.substring(slash + 1)).matches();
    }

    public static boolean isLabelValue(String value) {
        return value.isEmpty() || LABEL.matcher(value).matches();
    }
}
