package io.emk.adapters.files.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NumericNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.node.ValueNode;
import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.function.IntSupplier;

/** Makes Jackson's nodes, and remembers the line that the parser was on for each. No two values share a node. */
@SuppressWarnings("serial")
final class LineKeeper extends JsonNodeFactory {
    private final IdentityHashMap<JsonNode, Integer> lines = new IdentityHashMap<>();
    private final IntSupplier currentLine;

    LineKeeper(IntSupplier currentLine) {
        super(true);
        this.currentLine = currentLine;
    }

    long lineOf(JsonNode node, long otherwise) {
        return lines.getOrDefault(node, (int) otherwise);
    }

    <T extends JsonNode> T keep(T node) {
        lines.put(node, currentLine.getAsInt());
        return node;
    }

    @Override
    public ObjectNode objectNode() {
        return keep(super.objectNode());
    }

    @Override
    public ArrayNode arrayNode() {
        return keep(super.arrayNode());
    }

    @Override
    public TextNode textNode(String text) {
        return keep(new TextNode(text));
    }

    @Override
    public NumericNode numberNode(int number) {
        return keep(new IntNode(number));
    }

    @Override
    public ValueNode numberNode(BigDecimal number) {
        return keep(new DecimalNode(number));
    }

    @Override
    public BooleanNode booleanNode(boolean value) {
        return keep(new BooleanNode(value) {});
    }
}
