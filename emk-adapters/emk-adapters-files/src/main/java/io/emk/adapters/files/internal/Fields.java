package io.emk.adapters.files.internal;

import io.emk.adapters.files.Input;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects the fields of one mapping while it is parsed. */
final class Fields {
    private final Map<String, Node> byName = new LinkedHashMap<>();

    static void requireDepth(Input input, int line, int depth) {
        if (depth > Limits.DEPTH) {
            throw input.error(line, "This is nested deeper than the limit of %d. Flatten it.".formatted(Limits.DEPTH));
        }
    }

    void add(String name, Node value) {
        Node first = byName.putIfAbsent(name, value.named(name));
        if (first != null) {
            throw value.error("The field '%s' is also on line %d. Keep one, or put --- between two documents."
                    .formatted(Names.shorten(name), first.line()));
        }
    }

    /** Adds what YAML's {@code <<} key brings in. Fields that are already here win. */
    void merge(Node source) {
        for (Node mapping : source.isList() ? source.items() : List.of(source)) {
            mapping.named("<<").fields().forEach(byName::putIfAbsent);
        }
    }

    Node toNode(Input input, int line) {
        Node mapping = new Node(input, line, Node.Shape.MAPPING, "");
        mapping.adopt(new ArrayList<>(byName.values()));
        return mapping;
    }
}
