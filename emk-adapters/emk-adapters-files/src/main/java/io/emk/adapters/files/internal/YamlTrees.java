package io.emk.adapters.files.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.emk.adapters.files.Input;
import io.emk.adapters.spec.internal.text.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Turns YAML into Jackson trees, one document at a time. Jackson's own YAML parser resolves no aliases. */
final class YamlTrees {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?((0|[1-9]\\d{0,99})(\\.\\d{0,99})?|\\.\\d{1,99})([eE][+-]?\\d{1,3})?");

    /** Text that stood in no quotes, which kubectl may take for something else. See {@link Binding}. */
    @SuppressWarnings("serial")
    static final class Unquoted extends TextNode {
        Unquoted(String text) {
            super(text);
        }
    }

    private final Input input;
    private final Iterator<Event> events;
    private final Map<String, JsonNode> anchors = new HashMap<>();
    private LineKeeper nodes = new LineKeeper(() -> 0);
    private long written;
    private long aliased;
    private int line;

    YamlTrees(Input input) {
        this.input = input;
        if (input.text().lines().anyMatch(it -> it.length() > Limits.YAML_LINE_CHARACTERS)) {
            throw input.error(
                    0,
                    "A line is longer than the limit of %d characters. Break it, or use JSON."
                            .formatted(Limits.YAML_LINE_CHARACTERS));
        }
        // The parser copies its whole window for each refill, so a long scalar costs its length squared over this size.
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(1 << 18)
                .build();
        this.events = new Parse(settings).parseReader(input.reader()).iterator();
    }

    void forEach(Consumer<Document> action) {
        try {
            while (events.hasNext()) {
                if (events.next().getEventId() == Event.ID.DocumentStart) {
                    anchors.clear();
                    nodes = new LineKeeper(() -> line);
                    action.accept(new Document(input, nodes, node(next(), 1)));
                }
            }
        } catch (MarkedYamlEngineException e) {
            throw input.error(
                    e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(line),
                    "This is not valid YAML: %s. Check the indentation (spaces, not tabs), quotes and brackets."
                            .formatted(e.getProblem()));
        } catch (YamlEngineException e) {
            throw input.error(
                    0, "This is not valid YAML: %s. Remove them, or save it as text.".formatted(e.getMessage()));
        }
    }

    private JsonNode node(Event event, int depth) {
        requireDepth(depth);
        if (event instanceof AliasEvent alias) {
            JsonNode target = anchors.get(alias.getAlias().getValue());
            if (target == null) {
                throw input.error(
                        line,
                        "The alias *%s has no anchor that ends before it. Define &%1$s above."
                                .formatted(alias.getAlias()));
            }
            countAliased(target, depth);
            return target;
        }
        written++;
        JsonNode node = event instanceof ScalarEvent scalar
                ? scalar(scalar)
                : event.getEventId() == Event.ID.MappingStart ? mapping(depth) : list(depth);
        ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), node));
        return node;
    }

    private JsonNode scalar(ScalarEvent scalar) {
        String text = scalar.getValue();
        if (!scalar.isPlain() || scalar.getTag().orElse("").endsWith(":str")) {
            return nodes.textNode(text);
        }
        if (text.equals("true") || text.equals("false")) {
            return nodes.booleanNode(text.equals("true"));
        }
        if (NUMBER.matcher(text).matches()) {
            BigDecimal number = new BigDecimal(text);
            if (number.scale() != 0) {
                return nodes.numberNode(number);
            }
            return number.precision() < 10
                    ? nodes.numberNode(number.intValue())
                    : nodes.keep(new BigIntegerNode(number.toBigInteger()));
        }
        return NULLS.contains(text) ? nodes.nullNode() : nodes.keep(new Unquoted(text));
    }

    private JsonNode mapping(int depth) {
        ObjectNode mapping = nodes.objectNode();
        List<JsonNode> merged = new ArrayList<>();
        for (Event key = next(); key.getEventId() != Event.ID.MappingEnd; key = next()) {
            if (!(key instanceof ScalarEvent scalar)) {
                throw input.error(line, "A field's name is not plain text. If this is a template, render it first.");
            }
            String name = Names.strip(scalar.getValue());
            if (mapping.has(name)) {
                throw input.error(
                        line,
                        "The field '%s' is also on line %d. Keep one, or put --- between two documents."
                                .formatted(Names.shorten(name), nodes.lineOf(mapping.get(name), line)));
            }
            // A value counts as being on the line of its name.
            JsonNode value = node(events.next(), depth + 1);
            if (scalar.isPlain() && name.equals("<<")) {
                (value.isArray() ? value : List.of(value)).forEach(merged::add);
            } else {
                mapping.set(name, value);
            }
        }
        merged.forEach(source -> new Document(input, nodes, source)
                .fields()
                .forEach((name, field) -> mapping.putIfAbsent(name, field.json())));
        return mapping;
    }

    private JsonNode list(int depth) {
        ArrayNode list = nodes.arrayNode();
        for (Event item = next(); item.getEventId() != Event.ID.SequenceEnd; item = next()) {
            list.add(node(item, depth + 1));
        }
        return list;
    }

    private void countAliased(JsonNode node, int depth) {
        requireDepth(depth);
        if (++aliased > Limits.ALIASED_VALUES + Limits.ALIASED_VALUES_PER_WRITTEN * written) {
            throw input.error(
                    line,
                    "Aliases expand this past the limit of %d times its size. Use fewer aliases of aliases."
                            .formatted(Limits.ALIASED_VALUES_PER_WRITTEN));
        }
        node.forEach(child -> countAliased(child, depth + 1));
    }

    private void requireDepth(int depth) {
        if (depth > Limits.DEPTH) {
            throw input.error(line, "This is nested deeper than the limit of %d. Flatten it.".formatted(Limits.DEPTH));
        }
    }

    private Event next() {
        Event event = events.next();
        event.getStartMark().ifPresent(mark -> line = mark.getLine() + 1);
        return event;
    }
}
