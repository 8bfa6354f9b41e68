package io.emk.adapters.files.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import io.emk.model.types.Resources;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A mapping, list or single value in a YAML or JSON document. A field that is absent or null is a missing node, which
 * has no fields and no items, so paths can be followed without checks. Asking a node for what its shape cannot have,
 * such as the fields of a list, throws {@link InputException}. Field names are case-sensitive, as in Kubernetes.
 */
public final class Node extends Value {
    private static final Pattern INTEGER = Pattern.compile("[+-]?(0|[1-9]\\d{0,99})");
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?((0|[1-9]\\d{0,99})(\\.\\d{0,99})?|\\.\\d{1,99})([eE][+-]?\\d{1,3})?");

    enum Shape {
        MISSING,
        PLAIN,
        QUOTED,
        MAPPING,
        LIST
    }

    private final Input input;
    private final int line;
    private final Shape shape;
    private final String scalar;
    // A list rather than a map even for a mapping: most have a handful of fields, and there may be millions of them.
    private List<Node> children = List.of();
    private @Nullable Node parent;
    private @Nullable String name;

    Node(Input input, int line, Shape shape, String scalar) {
        this.input = input;
        this.line = line;
        this.shape = shape;
        this.scalar = scalar;
    }

    static Node scalar(Input input, int line, String text, boolean quoted) {
        return new Node(input, line, quoted ? Shape.QUOTED : Shape.PLAIN, text);
    }

    /**
     * Reads the text of a command-line option such as {@code cpu=64,memory=256Gi} as a mapping. Empty text has no fields.
     *
     * @throws InputException if an entry has no name or no value, or a name repeats
     */
    public static Node ofList(String option, String list, Consumer<String> warnings) {
        Input input = Input.read(option, InputStream.nullInputStream(), warnings);
        Map<String, Node> fields = new LinkedHashMap<>();
        for (String entry : list.isBlank() ? new String[0] : list.split(",", -1)) {
            String[] parts = entry.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw input.error(
                        0,
                        "'%s' is not of the form name=value. Put commas only between entries, and write a fraction like 0.5."
                                .formatted(entry));
            }
            String name = parts[0].strip();
            if (fields.put(name, scalar(input, 0, parts[1], false).named(name)) != null) {
                throw input.error(0, "%s is given twice. Keep one.".formatted(name));
            }
        }
        Node mapping = new Node(input, 0, Shape.MAPPING, "");
        mapping.adopt(new ArrayList<>(fields.values()));
        return mapping;
    }

    /** Returns a field of this mapping, or with more names a field of that field. It may be missing. */
    public Node get(String field, String... deeper) {
        Node found = child(field);
        for (String next : deeper) {
            found = found.child(next);
        }
        return found;
    }

    /** Returns a new map of this mapping's fields, in the order of the file. */
    public Map<String, Node> fields() {
        require(Shape.MAPPING);
        Map<String, Node> fields = new LinkedHashMap<>();
        children.forEach(child -> fields.put(child.name(), child));
        return fields;
    }

    /** Returns the items of this list. */
    public List<Node> items() {
        require(Shape.LIST);
        return children;
    }

    /** Returns whether this is a mapping. */
    public boolean isMapping() {
        return shape == Shape.MAPPING;
    }

    /** Returns whether this is a list. */
    public boolean isList() {
        return shape == Shape.LIST;
    }

    /** Refuses any other field of this mapping, offering the nearest known name, and returns this node. */
    public Node allowOnly(String... known) {
        require(Shape.MAPPING);
        List<String> names = List.of(known);
        for (Node child : children) {
            if (!names.contains(child.name())) {
                throw child.error(
                        "The field '%s' is not known. %s".formatted(child.subject(), Names.offer(child.name(), names)));
            }
        }
        return this;
    }

    /** Reads a mapping of names to text, such as labels, in the order of the file. A null value is empty text. */
    public Map<String, String> strings() {
        Map<String, String> strings = new LinkedHashMap<>();
        fields().forEach((key, value) -> strings.put(key, value.isMissing() ? "" : value.text()));
        return strings;
    }

    /** Reads a mapping of resource names to {@linkplain #quantity(String) quantities}. */
    public Resources resources() {
        require(Shape.MAPPING);
        if (children.size() > Limits.RESOURCES) {
            throw error(
                    "%s names more resources than the limit of %d. Name fewer.".formatted(subject(), Limits.RESOURCES));
        }
        Resources resources = Resources.NONE;
        for (Node child : children) {
            String resource = Resources.canonicalName(child.name());
            if (resources.has(resource)) {
                throw child.error("%s gives %s a second time. Keep one.".formatted(child.subject(), resource));
            }
            Resources before = resources;
            resources = child.check(() -> before.with(resource, child.quantity(resource)));
        }
        return resources;
    }

    /** Returns a new Jackson tree of this node, with aliases expanded. Unquoted values are typed as in YAML 1.2. */
    public JsonNode toJson() {
        JsonNodeFactory json = JsonNodeFactory.instance;
        return switch (shape) {
            case MISSING -> json.nullNode();
            case QUOTED -> json.textNode(scalar);
            case PLAIN -> typed(json);
            case LIST -> {
                ArrayNode array = json.arrayNode();
                children.forEach(child -> array.add(child.toJson()));
                yield array;
            }
            case MAPPING -> {
                ObjectNode object = json.objectNode();
                children.forEach(child -> object.set(child.name(), child.toJson()));
                yield object;
            }
        };
    }

    @Override
    public boolean isMissing() {
        return shape == Shape.MISSING || (!isMapping() && !isList() && raw().isEmpty());
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public String subject() {
        String path = path();
        return path.isEmpty() ? "The document" : path;
    }

    @Override
    Input input() {
        return input;
    }

    @Override
    String raw() {
        if (isMapping() || isList()) {
            throw error("%s is %s, where a single value belongs. Check the indentation."
                    .formatted(subject(), describe(shape)));
        }
        return Names.strip(scalar);
    }

    Node named(String field) {
        name = field;
        return this;
    }

    String name() {
        return name == null ? "" : name;
    }

    List<Node> children() {
        return children;
    }

    void adopt(List<Node> nodes) {
        children = List.copyOf(nodes);
        children.forEach(child -> child.parent = this);
    }

    void detach() {
        parent = null;
    }

    /** Returns a deep copy for an alias, so that every node has one path. It keeps the lines of the anchor. */
    Node copy() {
        Node copy = new Node(input, line, shape, scalar);
        copy.name = name;
        List<Node> copies = new ArrayList<>();
        children.forEach(child -> copies.add(child.copy()));
        copy.adopt(copies);
        return copy;
    }

    private Node child(String field) {
        require(Shape.MAPPING);
        for (Node child : children) {
            if (field.equals(child.name)) {
                return child;
            }
        }
        Node missing = new Node(input, line, Shape.MISSING, "").named(field);
        missing.parent = this;
        return missing;
    }

    private String path() {
        if (parent == null) {
            return name();
        }
        String above = parent.path();
        if (parent.isList()) {
            return above + "[" + parent.children.indexOf(this) + "]";
        }
        return (above.isEmpty() ? "" : above + ".") + Names.shorten(name());
    }

    private void require(Shape wanted) {
        if (shape != wanted && shape != Shape.MISSING) {
            String found = isMapping() || isList() ? describe(shape) : "'" + Names.shorten(scalar) + "'";
            String advice = scalar.contains(":\u00a0")
                    ? "Replace the no-break space after the colon with a plain one"
                    : "Check the indentation, and the space after each colon";
            throw error("%s is %s, where %s belongs. %s.".formatted(subject(), found, describe(wanted), advice));
        }
    }

    private JsonNode typed(JsonNodeFactory json) {
        if (scalar.equalsIgnoreCase("true") || scalar.equalsIgnoreCase("false")) {
            return json.booleanNode(Boolean.parseBoolean(scalar));
        }
        if (INTEGER.matcher(scalar).matches()) {
            BigInteger number = new BigInteger(scalar);
            if (number.bitLength() < Integer.SIZE) {
                return json.numberNode(number.intValue());
            }
            return number.bitLength() < Long.SIZE ? json.numberNode(number.longValue()) : json.numberNode(number);
        }
        return DECIMAL.matcher(scalar).matches() ? DecimalNode.valueOf(new BigDecimal(scalar)) : json.textNode(scalar);
    }

    private static String describe(Shape shape) {
        return shape == Shape.LIST ? "a list" : "a mapping of names to values";
    }
}
