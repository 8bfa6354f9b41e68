package io.emk.adapters.files.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Reads YAML or JSON, whichever the input holds, with anchors and merge keys resolved. Every method throws
 * {@link InputException} for bad syntax, a repeated field, or nesting or alias expansion past the limits.
 */
public final class Documents {
    private static final Pattern DOCUMENT_NAME = Pattern.compile(".*\\.(ya?ml|jsonl?)(\\.gz)?");
    private static final Pattern TABLE_NAME = Pattern.compile(".*\\.([ct]sv|xlsx)(\\.gz)?");
    private static final Pattern DOCUMENT_START =
            Pattern.compile("[{\\[].*|---(\\s.*)?|%YAML.*|- .*|[\"']?[\\w.-]+[\"']?:(\\s.*)?");

    private static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(Limits.DEPTH)
                            .build())
                    .build())
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private Documents() {}

    /** Returns whether the input is YAML or JSON rather than a table, going by its name or else by its first line. */
    public static boolean areIn(Input input) {
        String name = input.name().toLowerCase(Locale.ROOT);
        if (DOCUMENT_NAME.matcher(name).matches()) {
            return true;
        }
        return !TABLE_NAME.matcher(name).matches()
                && Limits.head(input)
                        .lines()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                        .limit(1)
                        .anyMatch(DOCUMENT_START.asMatchPredicate());
    }

    /** Returns the documents that are not empty, in order. JSON may hold several values, one after another. */
    public static List<Document> read(Input input) {
        List<Document> documents = new ArrayList<>();
        forEach(input, documents::add);
        return documents;
    }

    /** Returns the only document. */
    public static Document single(Input input) {
        List<Document> documents = read(input);
        if (documents.size() != 1) {
            throw input.error(0, "This holds %d documents. Give exactly one.".formatted(documents.size()));
        }
        return documents.get(0);
    }

    /**
     * Passes each Kubernetes object to the action, holding one YAML document in memory at a time. A {@code List}, a
     * typed list such as {@code PodList} and a bare array give their items. Every object has a {@code kind}.
     */
    public static void forEachManifest(Input input, Consumer<Document> action) {
        forEach(input, document -> unwrap(document, action));
    }

    /** As {@link #forEachManifest}, with one warning for the kinds that the action does not take. */
    public static void offerEachManifest(Input input, Predicate<Document> takes) {
        Set<String> skipped = new TreeSet<>();
        forEachManifest(input, manifest -> {
            if (!takes.test(manifest)) {
                skipped.add(manifest.get("kind").text());
            }
        });
        if (!skipped.isEmpty()) {
            input.warn(
                    0, "These kinds have no bearing here, and were skipped: %s.".formatted(String.join(", ", skipped)));
        }
    }

    private static void unwrap(Document document, Consumer<Document> action) {
        if (document.json().isArray()) {
            document.items().forEach(item -> unwrap(item.detached(), action));
            return;
        }
        String kind = document.get("kind").text();
        if (!kind.matches("[A-Za-z][A-Za-z0-9-]*")) {
            throw document.get("kind").refuse("no kind is spelt so. Use plain letters and digits");
        }
        if (!kind.endsWith("List") || !document.json().has("items")) {
            action.accept(document);
            return;
        }
        for (Document item : document.get("items").items()) {
            // The API server leaves these two out of the items of a typed list.
            if (!kind.equals("List") && item.json() instanceof ObjectNode fields && !fields.hasNonNull("kind")) {
                fields.put("kind", kind.substring(0, kind.length() - "List".length()))
                        .set("apiVersion", document.json().get("apiVersion"));
            }
            unwrap(item.detached(), action);
        }
    }

    private static void forEach(Input input, Consumer<Document> action) {
        Consumer<Document> unlessEmpty = document -> {
            if (!document.isMissing()) {
                action.accept(document);
            }
        };
        String head = Limits.head(input).stripLeading();
        if (!head.startsWith("{") && !head.startsWith("[") && !head.startsWith("/")) {
            new YamlTrees(input).forEach(unlessEmpty);
            return;
        }
        try {
            readJson(input).forEach(unlessEmpty);
        } catch (JsonProcessingException e) {
            if (!input.name().toLowerCase(Locale.ROOT).contains(".json")) {
                new YamlTrees(input).forEach(unlessEmpty);
                return;
            }
            throw input.error(
                    e.getLocation() == null ? 0 : e.getLocation().getLineNr(),
                    "This is not valid JSON: %s. Check the quotes, commas and brackets."
                            .formatted(e.getOriginalMessage().replaceFirst(" \\((for|start marker) .*", "")));
        }
    }

    // A YAML parser would read JSON far more slowly, and not at all if it is indented with tabs.
    private static List<Document> readJson(Input input) throws JsonProcessingException {
        try (JsonParser parser = JSON.createParser(input.reader())) {
            LineKeeper lines =
                    new LineKeeper(() -> parser.currentTokenLocation().getLineNr());
            List<Document> documents = new ArrayList<>();
            while (parser.nextToken() != null) {
                documents.add(new Document(input, lines, JSON.reader(lines).readTree(parser)));
            }
            return documents;
        } catch (JsonProcessingException e) {
            throw e;
        } catch (NumberFormatException e) {
            throw input.error(0, "A number's exponent is far too large. Keep it within 1e308.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
