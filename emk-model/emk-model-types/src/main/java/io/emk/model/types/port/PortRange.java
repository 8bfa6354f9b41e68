package io.emk.model.types.port;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A range of port numbers, never empty.
 *
 * @param first the lowest port, from 1
 * @param last the highest port, up to 65535
 */
public record PortRange(int first, int last) {
    /** The API server's default {@code --service-node-port-range}. */
    public static final PortRange KUBERNETES_DEFAULT = new PortRange(30000, 32767);

    private static final int HIGHEST_PORT = 65535;
    private static final Pattern FORM = Pattern.compile("\\s*(\\d{1,5})\\s*-\\s*(\\d{1,5})\\s*");

    /** Refuses, with {@link IllegalArgumentException}, ends that are not ports or not in order. */
    public PortRange {
        if (requirePort(first) > requirePort(last)) {
            throw new IllegalArgumentException(
                    "The port range is %d-%d. Put the lower port first.".formatted(first, last));
        }
    }

    /**
     * Parses a range such as {@code 30000-32767}.
     *
     * @throws IllegalArgumentException if the text is not such a range
     */
    public static PortRange parse(String text) {
        Matcher ends = FORM.matcher(text);
        if (!ends.matches()) {
            throw new IllegalArgumentException("The port range is '%s'. Write it like 30000-32767.".formatted(text));
        }
        return new PortRange(Integer.parseInt(ends.group(1)), Integer.parseInt(ends.group(2)));
    }

    static int requirePort(int port) {
        if (port < 1 || port > HIGHEST_PORT) {
            throw new IllegalArgumentException("A port is %d. Use 1 to %d.".formatted(port, HIGHEST_PORT));
        }
        return port;
    }

    /** Returns whether the port lies in the range, ends included. */
    public boolean contains(int port) {
        return first <= port && port <= last;
    }

    /** Returns the form that {@link #parse} reads. */
    @Override
    public String toString() {
        return first + "-" + last;
    }
}
