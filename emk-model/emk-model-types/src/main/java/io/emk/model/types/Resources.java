package io.emk.model.types;

import io.emk.model.types.Quantities.ResourceUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Exact, non-negative amounts of named resources, each in its {@link ResourceUnit}. Immutable.
 *
 * <p>A resource that is not named reads as zero, yet is not the same as one named with zero: a ceiling or a capacity
 * limits only what it names. Sums stop at {@link Long#MAX_VALUE} rather than overflow. Every method takes a
 * resource under any of {@linkplain #canonicalName its names}.
 */
public final class Resources {
    /** CPU, in millicores. */
    public static final String CPU = "cpu";

    /** Memory, in bytes. */
    public static final String MEMORY = "memory";

    /** Persistent storage, in bytes. {@code storage} is another name for it. */
    public static final String DISK = "disk";

    /** SGX enclave page cache, in bytes. */
    public static final String EPC = "sgx.intel.com/epc";

    /** The counts of objects that a ResourceQuota limits under a bare name. */
    public static final List<String> OBJECT_COUNTS = List.of(
            "pods",
            "services",
            "services.nodeports",
            "services.loadbalancers",
            "secrets",
            "configmaps",
            "persistentvolumeclaims",
            "replicationcontrollers",
            "resourcequotas");

    /** Names no resource. */
    public static final Resources NONE = new Resources(new String[0], new long[0]);

    private static final String QUOTA_PREFIX = "requests.";
    private static final String STORAGE = "storage";

    // Sorted by name. Arrays, since a pool holds millions of these with two or three entries each.
    private final String[] names;
    private final long[] amounts;

    private Resources(String[] names, long[] amounts) {
        this.names = names;
        this.amounts = amounts;
    }

    /** Returns an amount of one resource; {@link #with} adds more. */
    public static Resources of(String resource, long amount) {
        return NONE.with(resource, amount);
    }

    /**
     * Parses quantities by resource name, with {@link Quantities#parse}.
     *
     * @throws IllegalArgumentException if a quantity is refused or two names mean one resource
     */
    public static Resources parse(Map<String, String> quantities) {
        Resources parsed = NONE;
        for (Map.Entry<String, String> entry : quantities.entrySet()) {
            parsed = parsed.withParsed(entry.getKey(), entry.getValue());
        }
        return parsed;
    }

    /**
     * Parses a list such as {@code cpu=64,memory=256Gi}, the form that {@link #toString} gives.
     *
     * @throws IllegalArgumentException if an entry is malformed or repeated
     */
    public static Resources parse(String list) {
        Resources parsed = NONE;
        if (list.isBlank()) {
            return parsed;
        }
        for (String entry : list.split(",", -1)) {
            int equals = entry.indexOf('=');
            if (equals < 0) {
                throw new IllegalArgumentException(
                        "'%s' names no amount. Write it like cpu=64,memory=256Gi.".formatted(entry));
            }
            parsed = parsed.withParsed(entry.substring(0, equals).strip(), entry.substring(equals + 1));
        }
        return parsed;
    }

    /**
     * Returns the name that EMK uses for a resource or quota key: {@code requests.storage} gives {@code disk}. A name
     * that only looks like a quota key, such as {@code requests.per.second}, stays as it is.
     */
    public static String canonicalName(String resource) {
        String name = hasQuotaPrefix(resource) ? resource.substring(QUOTA_PREFIX.length()) : resource;
        // The constants themselves, so that look-ups usually end at the identity check in String.equals.
        return switch (name) {
            case CPU -> CPU;
            case MEMORY -> MEMORY;
            case DISK, STORAGE -> DISK;
            default -> name;
        };
    }

    // Kubernetes has a dot in a resource's name only within a domain, which a slash follows.
    private static boolean hasQuotaPrefix(String key) {
        int start = QUOTA_PREFIX.length();
        return key.startsWith(QUOTA_PREFIX)
                && !key.startsWith(QUOTA_PREFIX, start)
                && (key.indexOf('.', start) < 0 || key.indexOf('/', start) >= 0);
    }

    /** Returns whether Kubernetes could know a resource by this name: a standard one, or any with a domain. */
    public static boolean isKubernetesName(String resource) {
        String name = canonicalName(resource);
        return ResourceUnit.of(name) != ResourceUnit.COUNT
                || name.contains("/")
                || name.startsWith("limits.")
                || OBJECT_COUNTS.contains(name);
    }

    /** Returns the key under which a ResourceQuota limits a resource, such as {@code requests.cpu}. */
    public static String quotaKey(String resource) {
        String name = canonicalName(resource);
        return switch (name) {
            case DISK -> QUOTA_PREFIX + STORAGE;
            case CPU, MEMORY, "ephemeral-storage" -> QUOTA_PREFIX + name;
            default -> isRequested(name) ? QUOTA_PREFIX + name : name;
        };
    }

    // Object counts, limits, storage classes and device classes are quota keys as they stand.
    private static boolean isRequested(String name) {
        boolean isKey = name.startsWith("count/")
                || name.startsWith("limits.")
                || name.startsWith(QUOTA_PREFIX)
                || name.contains(".storageclass.storage.k8s.io/")
                || name.endsWith(".deviceclass.resource.k8s.io/devices");
        return name.startsWith("hugepages-") || (name.contains("/") && !isKey);
    }

    /** Returns the named resources in alphabetical order. */
    public List<String> names() {
        return List.of(names);
    }

    /** Returns how many resources are named. */
    public int size() {
        return names.length;
    }

    /** Returns whether no resource is named. */
    public boolean isEmpty() {
        return names.length == 0;
    }

    /** Returns whether the resource is named, even with zero. */
    public boolean has(String resource) {
        return indexOf(resource) >= 0;
    }

    /** Returns the amount of a resource, or zero. */
    public long get(String resource) {
        return getOrDefault(resource, 0);
    }

    /** Returns the amount of a resource, or {@code absent} if it is not named. */
    public long getOrDefault(String resource, long absent) {
        int index = indexOf(resource);
        return index < 0 ? absent : amounts[index];
    }

    /**
     * Returns a copy with one amount set.
     *
     * @throws IllegalArgumentException if the name is blank or the amount is negative
     */
    public Resources with(String resource, long amount) {
        String name = canonicalName(resource);
        if (name.isBlank()) {
            throw new IllegalArgumentException("A resource has no name. Name it, for instance cpu.");
        }
        if (amount < 0) {
            throw new IllegalArgumentException("%s is %d. Use zero or more.".formatted(name, amount));
        }
        int index = Arrays.binarySearch(names, name);
        if (index >= 0) {
            long[] changed = amounts.clone();
            changed[index] = amount;
            return new Resources(names, changed);
        }
        int at = -index - 1;
        String[] moreNames = Arrays.copyOf(names, names.length + 1);
        long[] moreAmounts = Arrays.copyOf(amounts, names.length + 1);
        System.arraycopy(names, at, moreNames, at + 1, names.length - at);
        System.arraycopy(amounts, at, moreAmounts, at + 1, names.length - at);
        moreNames[at] = name;
        moreAmounts[at] = amount;
        return new Resources(moreNames, moreAmounts);
    }

    /**
     * Returns the same resources with other amounts, given in the order of {@link #names}.
     *
     * @throws IllegalArgumentException if their number differs or one is negative
     */
    public Resources withAmounts(long... inNameOrder) {
        boolean valid = inNameOrder.length == names.length;
        for (long amount : inNameOrder) {
            valid &= amount >= 0;
        }
        if (!valid) {
            throw new IllegalArgumentException("The amounts are %s. Give zero or more for each of %s."
                    .formatted(Arrays.toString(inNameOrder), names()));
        }
        return new Resources(names, inNameOrder.clone());
    }

    /** Returns the sum, naming what either names. */
    public Resources plus(Resources other) {
        return combine(other, (a, b) -> a + b < 0 ? Long.MAX_VALUE : a + b);
    }

    /** Returns the difference, no less than zero, naming what either names. */
    public Resources minus(Resources other) {
        return combine(other, (a, b) -> Math.max(0, a - b));
    }

    /** Returns the larger amount of each resource that either names. */
    public Resources max(Resources other) {
        return combine(other, Math::max);
    }

    /**
     * Returns each amount multiplied.
     *
     * @throws IllegalArgumentException if the count is negative
     */
    public Resources times(long count) {
        if (count < 0) {
            throw new IllegalArgumentException("The count is %d. Use zero or more.".formatted(count));
        }
        return combine(this, (a, unused) -> a != 0 && count > Long.MAX_VALUE / a ? Long.MAX_VALUE : a * count);
    }

    /** Returns whether no amount is above that in {@code room}, where what is not named is zero. */
    public boolean fitsIn(Resources room) {
        for (int i = 0; i < names.length; i++) {
            if (amounts[i] > room.get(names[i])) {
                return false;
            }
        }
        return true;
    }

    /** Returns a new map from resource name to exact quantity, in alphabetical order. */
    public Map<String, String> toQuantities() {
        Map<String, String> quantities = new LinkedHashMap<>();
        for (int i = 0; i < names.length; i++) {
            quantities.put(names[i], Quantities.format(names[i], amounts[i]));
        }
        return quantities;
    }

    private Resources withParsed(String resource, String quantity) {
        if (has(resource)) {
            throw new IllegalArgumentException("%s is given twice. Keep one.".formatted(canonicalName(resource)));
        }
        return with(resource, Quantities.parse(resource, quantity));
    }

    private Resources combine(Resources other, LongBinaryOperator operator) {
        Resources union = this;
        for (String name : other.names) {
            if (!has(name)) {
                union = union.with(name, 0);
            }
        }
        long[] combined = new long[union.names.length];
        for (int i = 0; i < combined.length; i++) {
            combined[i] = operator.applyAsLong(union.amounts[i], other.get(union.names[i]));
        }
        return new Resources(union.names, combined);
    }

    @SuppressWarnings("ReferenceEquality") // The usual names are constants, and telling two strings apart costs more.
    private int indexOf(String resource) {
        // A plan makes millions of look-ups among three names or none, for which setting up a loop is most of the cost.
        if (names.length == 0) {
            return -1;
        } else if (names[0] == resource) {
            return 0;
        } else if (names.length > 1 && names[1] == resource) {
            return 1;
        }
        return names.length > 2 && names[2] == resource ? 2 : search(resource);
    }

    private int search(String resource) {
        for (int i = 0; i < names.length; i++) {
            if (names[i].equals(resource)) {
                return i;
            }
        }
        // Misses are common, so only what may be another name for a resource is looked up again.
        boolean mayBeAlias = resource.equals(STORAGE) || resource.startsWith(QUOTA_PREFIX);
        return mayBeAlias ? Math.max(-1, Arrays.binarySearch(names, canonicalName(resource))) : -1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Resources that
                && Arrays.equals(amounts, that.amounts)
                && Arrays.equals(names, that.names);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(names) + Arrays.hashCode(amounts);
    }

    @Override
    public String toString() {
        StringJoiner list = new StringJoiner(",");
        toQuantities().forEach((name, quantity) -> list.add(name + "=" + quantity));
        return list.toString();
    }
}
