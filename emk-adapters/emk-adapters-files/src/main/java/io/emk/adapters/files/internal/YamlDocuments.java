package io.emk.adapters.files.internal;

import io.emk.adapters.files.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds nodes from YAML's events, one document at a time, within the limits on nesting and aliases. */
final class YamlDocuments {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    private final Input input;
    private final Iterator<Event> events;
    private final Map<String, Node> anchors = new HashMap<>();
    private final Map<String, String> names = new HashMap<>();
    private long written;
    private long aliased;
    private int lastLine;

    YamlDocuments(Input input) {
        this.input = input;
        if (Glance.longestLine(input) > Limits.YAML_LINE_CHARACTERS) {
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

    void forEach(Consumer<Node> action) {
        try {
            while (events.hasNext()) {
                if (events.next().getEventId() == Event.ID.DocumentStart) {
                    anchors.clear();
                    Event first = events.next();
                    action.accept(node(first, lineOf(first), 1));
                }
            }
        } catch (MarkedYamlEngineException e) {
            throw input.error(
                    e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(lastLine),
                    "This is not valid YAML: %s. Check the indentation (spaces, not tabs), quotes and brackets."
                            .formatted(e.getProblem()));
        } catch (YamlEngineException e) {
            throw input.error(
                    0, "This is not valid YAML: %s. Remove them, or save it as text.".formatted(e.getMessage()));
        }
    }

    private Node node(Event event, int line, int depth) {
        Fields.requireDepth(input, line, depth);
        if (event instanceof AliasEvent alias) {
            return expand(alias.getAlias().getValue(), line, depth);
        }
        written++;
        Node node;
        if (event instanceof ScalarEvent scalar) {
            boolean plain = scalar.isPlain() && !scalar.getTag().orElse("").endsWith(":str");
            node = plain && NULLS.contains(scalar.getValue())
                    ? new Node(input, line, Node.Shape.MISSING, "")
                    : Node.scalar(input, line, scalar.getValue(), !plain);
        } else {
            node = event.getEventId() == Event.ID.MappingStart ? mapping(line, depth) : list(line, depth);
        }
        ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), node));
        return node;
    }

    private Node mapping(int line, int depth) {
        Fields fields = new Fields();
        List<Node> merged = new ArrayList<>();
        for (Event key = events.next(); key.getEventId() != Event.ID.MappingEnd; key = events.next()) {
            int keyLine = lineOf(key);
            if (!(key instanceof ScalarEvent name)) {
                throw input.error(keyLine, "A field's name is not plain text. If this is a template, render it first.");
            }
            Node value = node(events.next(), keyLine, depth + 1);
            if (name.isPlain() && name.getValue().equals("<<")) {
                merged.add(value);
            } else {
                fields.add(names.computeIfAbsent(name.getValue(), Names::strip), value);
            }
        }
        merged.forEach(fields::merge);
        return fields.toNode(input, line);
    }

    private Node list(int line, int depth) {
        List<Node> items = new ArrayList<>();
        for (Event item = events.next(); item.getEventId() != Event.ID.SequenceEnd; item = events.next()) {
            items.add(node(item, lineOf(item), depth + 1));
        }
        Node list = new Node(input, line, Node.Shape.LIST, "");
        list.adopt(items);
        return list;
    }

    private Node expand(String anchor, int line, int depth) {
        Node target = anchors.get(anchor);
        if (target == null) {
            throw input.error(
                    line, "The alias *%s has no anchor that ends before it. Define &%1$s above.".formatted(anchor));
        }
        count(target, line, depth);
        return target.copy();
    }

    private void count(Node node, int line, int depth) {
        Fields.requireDepth(input, line, depth);
        if (++aliased > Limits.ALIASED_VALUES + Limits.ALIASED_VALUES_PER_WRITTEN * written) {
            throw input.error(
                    line,
                    "Aliases expand this past the limit of %d times its size. Use fewer aliases of aliases."
                            .formatted(Limits.ALIASED_VALUES_PER_WRITTEN));
        }
        node.children().forEach(child -> count(child, line, depth + 1));
    }

    private int lineOf(Event event) {
        lastLine = event.getStartMark().map(mark -> mark.getLine() + 1).orElse(lastLine);
        return lastLine;
    }
}
