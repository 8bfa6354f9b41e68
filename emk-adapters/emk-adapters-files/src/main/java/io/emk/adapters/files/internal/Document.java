package io.emk.adapters.files.internal;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.adapters.spec.internal.text.FieldException;
import io.emk.adapters.spec.internal.text.Names;
import io.emk.adapters.spec.internal.text.Value;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A place in a Jackson tree that was read from a file, which gives messages their line and path. What is absent or null
 * is missing, and has no fields or items. Asking for the fields of a list, say, throws {@link InputException}.
 */
public final class Document extends Value {
    private final Input input;
    private final LineKeeper lines;
    private final JsonNode json;
    private final Field place;
    private final long line;

    Document(Input input, LineKeeper lines, JsonNode json) {
        this(input, lines, json, Field.MANIFEST, 0);
    }

    private Document(Input input, LineKeeper lines, JsonNode json, Field place, long parentLine) {
        this.input = input;
        this.lines = lines;
        this.json = json;
        this.place = place;
        this.line = lines.lineOf(json, parentLine);
    }

    /** Returns the tree, parts of which an alias may share. Change only a copy. */
    public JsonNode json() {
        return json;
    }

    /** Returns the line, counted from 1. A missing field has the line of what should hold it. */
    public long line() {
        return line;
    }

    /** Follows a path of field names, which are case-sensitive, and list indexes. */
    public Document get(Object... path) {
        Document at = this;
        for (Object step : path) {
            JsonNode next = step instanceof Integer index
                    ? at.json.path(index)
                    : at.mapping().path(step.toString());
            at = new Document(input, lines, next, at.place.at(step), at.line);
        }
        return at;
    }

    /** Returns a new map of this mapping's fields, in the order of the file. */
    public Map<String, Document> fields() {
        Map<String, Document> fields = new LinkedHashMap<>();
        mapping().fieldNames().forEachRemaining(name -> fields.put(name, get(name)));
        return fields;
    }

    /** Returns the items of this list. */
    public List<Document> items() {
        if (!json.isArray() && !isMissing()) {
            throw misplaced("a list");
        }
        return IntStream.range(0, json.size()).mapToObj(this::get).toList();
    }

    /** Refuses any other field of this mapping, offering the nearest known name. */
    public void allowOnly(String... known) {
        fields().forEach((name, field) -> {
            if (!List.of(known).contains(name)) {
                throw field.unknown(name, List.of(known));
            }
        });
    }

    /** Returns the place below this one at which Jackson failed to bind it. */
    public Document at(JsonMappingException failure) {
        return get(failure.getPath().stream()
                .map(step -> step.getFieldName() == null ? (Object) step.getIndex() : step.getFieldName())
                .toArray());
    }

    /** Passes on a warning, with this place's file and line before it. */
    public void warn(String message) {
        input.warn(line, message);
    }

    @Override
    public boolean isMissing() {
        return json.isMissingNode() || json.isNull() || (json.isTextual() && raw().isEmpty());
    }

    @Override
    public String subject() {
        return place.path().isEmpty() ? "The document" : place.subject();
    }

    @Override
    public InputException error(String problem) {
        return input.error(line, problem);
    }

    /** On a whole manifest, a refused field of a spec gets its own line. */
    @Override
    protected RuntimeException locate(IllegalArgumentException refusal) {
        Document at = refusal instanceof FieldException fault && place.path().isEmpty()
                ? get(fault.field().path().toArray())
                : this;
        return at.error(String.valueOf(refusal.getMessage()));
    }

    @Override
    protected String raw() {
        if (json.isContainerNode()) {
            throw misplaced("a single value");
        }
        return Names.strip(json.asText());
    }

    /** Returns this tree as a document of its own, as an item of a {@code List} is. */
    Document detached() {
        return new Document(input, lines, json);
    }

    InputException unknown(String name, Collection<String> known) {
        return error("The field '%s' is not known. %s".formatted(subject(), Names.offer(name, known)));
    }

    InputException misplaced(String wanted) {
        String found = json.isArray()
                ? "a list"
                : json.isObject() ? "a mapping of names to values" : "'" + Names.shorten(json.asText()) + "'";
        String advice = found.contains(":\u00a0")
                ? "Replace the no-break space after the colon with a plain one"
                : "Check the indentation, and the space after each colon";
        return error("%s is %s, where %s belongs. %s.".formatted(subject(), found, wanted, advice));
    }

    private JsonNode mapping() {
        if (!json.isObject() && !isMissing()) {
            throw misplaced("a mapping of names to values");
        }
        return json;
    }
}
