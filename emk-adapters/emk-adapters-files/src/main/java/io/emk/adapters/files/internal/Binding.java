package io.emk.adapters.files.internal;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.LogicalType;
import io.emk.adapters.files.InputException;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Binds part of a manifest to its class as strictly as kubectl and an API server would take it. */
public final class Binding {
    // kubectl reads YAML 1.1, in which these are not text.
    private static final Pattern TRUE = Pattern.compile("[yY]|[Yy]es|YES|True|TRUE|[Oo]n|ON");
    private static final Pattern FALSE = Pattern.compile("[nN]|[Nn]o|NO|False|FALSE|[Oo]ff|OFF");
    private static final Pattern INTEGER =
            Pattern.compile("[-+]?(0x\\p{XDigit}{1,15}|0[0-7_]{1,18}|[1-9][\\d_]{1,17})");

    private static final JsonMapper STRICT = JsonMapper.builder()
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.SKIP, Nulls.FAIL))
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> Stream.of(CoercionInputShape.Integer, CoercionInputShape.Float, CoercionInputShape.Boolean)
                            .forEach(shape -> text.setCoercion(shape, CoercionAction.Fail)))
            .annotationIntrospector(new JacksonAnnotationIntrospector() {
                @Override
                public JsonIgnoreProperties.Value findPropertyIgnoralByName(MapperConfig<?> config, Annotated type) {
                    return JsonIgnoreProperties.Value.empty();
                }
            })
            .build();

    private Binding() {}

    /** Returns the bound value, or throws {@link InputException} with the line at fault. What is missing is {@code {}}. */
    public static <T> T bind(Document part, Class<T> type) {
        try {
            return STRICT.treeToValue(part.isMissing() ? STRICT.createObjectNode() : asKubectlSends(part.json()), type);
        } catch (JsonMappingException e) {
            throw refusal(part.at(e), e);
        } catch (JsonProcessingException e) {
            throw part.error(e.getOriginalMessage());
        }
    }

    private static RuntimeException refusal(Document at, JsonMappingException cause) {
        if (cause instanceof UnrecognizedPropertyException unknown) {
            return at.unknown(
                    unknown.getPropertyName(),
                    unknown.getKnownPropertyIds().stream()
                            .map(String::valueOf)
                            .sorted()
                            .toList());
        }
        Class<?> wanted = cause instanceof MismatchedInputException wrong && wrong.getTargetType() != null
                ? wrong.getTargetType()
                : int.class;
        if (at.isMissing()) {
            return at.error(at.subject() + " is missing. Give it a value.");
        } else if (wanted.isEnum()) {
            return at.noneOf(wanted);
        } else if (wanted == String.class) {
            return at.refuse("Kubernetes does not take that for text. Put it in quotes");
        } else if (wanted == Boolean.class) {
            return at.refuse("that is neither true nor false. Write one of those, in no quotes");
        } else if (wanted.isPrimitive() || Number.class.isAssignableFrom(wanted)) {
            return at.refuse("that is not the kind of number that belongs here. Write it like 12, in no quotes");
        }
        return at.misplaced(Collection.class.isAssignableFrom(wanted) ? "a list" : "a mapping of names to values");
    }

    private static JsonNode asKubectlSends(JsonNode node) {
        JsonNodeFactory json = JsonNodeFactory.instance;
        if (node.isArray()) {
            return json.arrayNode()
                    .addAll(node.valueStream().map(Binding::asKubectlSends).toList());
        } else if (node.isObject()) {
            ObjectNode copy = json.objectNode();
            node.forEachEntry((name, value) -> copy.set(name, asKubectlSends(value)));
            return copy;
        } else if (!(node instanceof YamlTrees.Unquoted)) {
            return node;
        } else if (TRUE.matcher(node.asText()).matches()
                || FALSE.matcher(node.asText()).matches()) {
            return json.booleanNode(TRUE.matcher(node.asText()).matches());
        }
        return INTEGER.matcher(node.asText()).matches()
                ? json.numberNode(Long.decode(node.asText().replace("_", "")))
                : node;
    }
}
