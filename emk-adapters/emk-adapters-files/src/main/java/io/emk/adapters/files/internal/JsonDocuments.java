package io.emk.adapters.files.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.emk.adapters.files.Input;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Builds nodes from JSON, which a YAML parser would read far more slowly, and not at all if indented with tabs. */
final class JsonDocuments {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final Input input;
    private final JsonParser parser;

    private JsonDocuments(Input input, JsonParser parser) {
        this.input = input;
        this.parser = parser;
    }

    static List<Node> read(Input input) throws JsonProcessingException {
        try (JsonParser parser = JSON.createParser(input.reader())) {
            JsonDocuments builder = new JsonDocuments(input, parser);
            List<Node> documents = new ArrayList<>();
            while (parser.nextToken() != null) {
                documents.add(builder.node(1));
            }
            return documents;
        } catch (JsonProcessingException e) {
            throw e;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Node node(int depth) throws IOException {
        int line = parser.currentTokenLocation().getLineNr();
        Fields.requireDepth(input, line, depth);
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Fields fields = new Fields();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String name = parser.currentName();
                parser.nextToken();
                fields.add(name, node(depth + 1));
            }
            return fields.toNode(input, line);
        }
        if (token == JsonToken.START_ARRAY) {
            List<Node> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(node(depth + 1));
            }
            Node list = new Node(input, line, Node.Shape.LIST, "");
            list.adopt(items);
            return list;
        }
        return token == JsonToken.VALUE_NULL
                ? new Node(input, line, Node.Shape.MISSING, "")
                : Node.scalar(input, line, parser.getText(), token == JsonToken.VALUE_STRING);
    }
}
