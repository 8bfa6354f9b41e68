package io.emk.adapters.files.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Reads YAML or JSON, whichever the input holds, with anchors and merge keys resolved. Every method throws
 * {@link InputException} for bad syntax, a repeated field, or nesting or alias expansion past the limits.
 */
public final class Documents {
    private static final Pattern DOCUMENT_NAME = Pattern.compile(".*\\.(ya?ml|jsonl?)(\\.gz)?");
    private static final Pattern TABLE_NAME = Pattern.compile(".*\\.[ct]sv(\\.gz)?");
    private static final Pattern DOCUMENT_START =
            Pattern.compile("[{\\[].*|---(\\s.*)?|%YAML.*|- .*|[\"']?[\\w.-]+[\"']?:(\\s.*)?");

    private Documents() {}

    /** Returns whether the input is YAML or JSON rather than a table, going by its name or else by its first line. */
    public static boolean areIn(Input input) {
        String name = input.name().toLowerCase(Locale.ROOT);
        if (DOCUMENT_NAME.matcher(name).matches()) {
            return true;
        }
        return !TABLE_NAME.matcher(name).matches()
                && Glance.head(input)
                        .lines()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                        .limit(1)
                        .anyMatch(DOCUMENT_START.asMatchPredicate());
    }

    /** Returns the documents that are not empty, in order. JSON may hold several values, one after another. */
    public static List<Node> read(Input input) {
        List<Node> documents = new ArrayList<>();
        forEach(input, documents::add);
        return documents;
    }

    /** Returns the only document. */
    public static Node single(Input input) {
        List<Node> documents = read(input);
        if (documents.size() != 1) {
            throw input.error(0, "This holds %d documents. Give exactly one.".formatted(documents.size()));
        }
        return documents.get(0);
    }

    /** Returns the Kubernetes objects, as {@link #forEachManifest} finds them. */
    public static List<Node> manifests(Input input) {
        List<Node> manifests = new ArrayList<>();
        forEachManifest(input, manifests::add);
        return manifests;
    }

    /**
     * Passes each Kubernetes object to the action, holding one YAML document in memory at a time. A {@code List}, a
     * typed list such as {@code PodList} and a bare array give their items. Every object has a {@code kind}.
     */
    public static void forEachManifest(Input input, Consumer<Node> action) {
        forEach(input, document -> unwrap(document, action));
    }

    private static void unwrap(Node node, Consumer<Node> action) {
        node.detach();
        if (node.isList()) {
            node.items().forEach(item -> unwrap(item, action));
            return;
        }
        String kind = node.get("kind").text();
        if (!kind.endsWith("List") || !node.fields().containsKey("items")) {
            action.accept(node);
            return;
        }
        String itemKind = kind.substring(0, kind.length() - "List".length());
        for (Node item : node.get("items").items()) {
            // The API server leaves these two out of the items of a typed list.
            if (!itemKind.isEmpty() && item.isMapping() && item.get("kind").isMissing()) {
                List<Node> fields = new ArrayList<>();
                node.get("apiVersion").optional(Value::text).ifPresent(v -> fields.add(field(item, "apiVersion", v)));
                fields.add(field(item, "kind", itemKind));
                fields.addAll(item.children());
                item.adopt(fields);
            }
            unwrap(item, action);
        }
    }

    private static Node field(Node owner, String name, String text) {
        return Node.scalar(owner.input(), (int) owner.line(), text, true).named(name);
    }

    private static void forEach(Input input, Consumer<Node> action) {
        Consumer<Node> unlessEmpty = document -> {
            if (!document.isMissing()) {
                action.accept(document);
            }
        };
        String head = Glance.head(input).stripLeading();
        if (!head.startsWith("{") && !head.startsWith("[") && !head.startsWith("/")) {
            new YamlDocuments(input).forEach(unlessEmpty);
            return;
        }
        try {
            JsonDocuments.read(input).forEach(unlessEmpty);
        } catch (JsonProcessingException e) {
            if (!input.name().toLowerCase(Locale.ROOT).contains(".json")) {
                new YamlDocuments(input).forEach(unlessEmpty);
                return;
            }
            throw input.error(
                    e.getLocation() == null ? 0 : e.getLocation().getLineNr(),
                    "This is not valid JSON: %s. Check the quotes, commas and brackets."
                            .formatted(e.getOriginalMessage().replaceFirst(" \\((for|start marker) .*", "")));
        }
    }
}
