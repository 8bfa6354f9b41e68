package io.emk.adapters.files.spot;

/**
 * One zone's trace in the format of SkyPilot's spot-traces: {@code metadata.gap_seconds}, {@code data} with a count of
 * instances for each tick, and perhaps {@code prices} with one for each tick.
 *
 * @param zone the file's name up to its first underscore or dot
 * @param prices each change of price, by the time from the trace's start; empty if the file has none
 */
public record AvailabilityTrace(String zone, Availability availability, SortedMap<Duration, BigDecimal> prices) {
    private static final Pattern MARK = Pattern.compile("\\bgap_seconds\\b");

    /** Copies the map. */
    public AvailabilityTrace {
        prices = Collections.unmodifiableSortedMap(new TreeMap<>(prices));
    }

    /** Returns whether a file is such a trace, rather than a price history. */
    public static boolean isIn(Input input) {
        return input.holdsDocuments() && MARK.matcher(input.text()).find();
    }

    /**
     * Reads a trace.
     *
     * @throws InputException if the file is no such trace
     */
    public static AvailabilityTrace read(Input input) {
        Node root = Documents.single(input);
        Duration tick = root.get("metadata", "gap_seconds").duration(ChronoUnit.SECONDS);
        int[] counts = root.get("data").items().stream()
                .mapToInt(AvailabilityTrace::count)
                .toArray();
        Availability availability = root.check(() -> new Availability(tick, counts));
        Node listed = root.get("prices");
        List<Node> ticks = listed.isMissing() ? List.of() : listed.items();
        if (!ticks.isEmpty() && ticks.size() != counts.length) {
            throw listed.error(
                    "There are %d prices for %d ticks. Give one for each.".formatted(ticks.size(), counts.length));
        }
        SortedMap<Duration, BigDecimal> prices = new TreeMap<>();
        double last = Double.NaN;
        for (int i = 0; i < ticks.size(); i++) {
            double price = ticks.get(i).number();
            if (price != last) {
                prices.put(tick.multipliedBy(i), BigDecimal.valueOf(price));
            }
            last = price;
        }
        String zone = input.name().replaceFirst(".*[/\\\\]", "").replaceFirst("[_.].*", "");
        return new AvailabilityTrace(zone, availability, prices);
    }

    private static int count(Node tick) {
        long count = tick.integer();
        if (count < 0 || count > 1_000_000) {
            throw tick.refuse("that is no count of instances. Use 0 to 1000000");
        }
        return (int) count;
    }
}
