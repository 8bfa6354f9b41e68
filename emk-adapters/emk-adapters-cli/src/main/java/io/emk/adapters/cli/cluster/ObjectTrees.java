package io.emk.adapters.cli.cluster;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.emk.adapters.files.internal.Document;
import io.emk.adapters.spec.internal.text.Field;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Turns JSON that did not come from an API server into fabric8 objects, whose lists and maps are then never null. */
final class ObjectTrees {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .withConfigOverride(
                    List.class, it -> it.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY, Nulls.SKIP)))
            .withConfigOverride(
                    Map.class, it -> it.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY, Nulls.AS_EMPTY)))
            // Otherwise fabric8's classes would take a misspelt field without a word. Only embedded objects may have
            // any.
            .annotationIntrospector(new JacksonAnnotationIntrospector() {
                @Override
                public Boolean hasAnySetter(Annotated member) {
                    return member instanceof AnnotatedMember it
                            && it.getDeclaringClass() == GenericKubernetesResource.class
                            && Boolean.TRUE.equals(super.hasAnySetter(member));
                }
            })
            .build();

    private ObjectTrees() {}

    /** Converts a copy of a manifest, and passes on the path of each field that the kind does not have. */
    static <T extends HasMetadata> T read(Document manifest, JsonNode copy, Class<T> kind, Consumer<String> unknown) {
        DeserializationProblemHandler skipUnknown = new DeserializationProblemHandler() {
            @Override
            public boolean handleUnknownProperty(
                    DeserializationContext context,
                    JsonParser parser,
                    JsonDeserializer<?> reader,
                    Object bean,
                    String name)
                    throws IOException {
                unknown.accept(place(parser.skipChildren().getParsingContext()).subject());
                return true;
            }
        };
        try {
            return MAPPER.reader().withHandler(skipUnknown).treeToValue(copy, kind);
        } catch (JsonProcessingException e) {
            Document field = e instanceof JsonMappingException failure ? manifest.at(failure) : manifest;
            throw field.error("The %s's field '%s' has the wrong type. Check its value and its indentation."
                    .formatted(kind.getSimpleName(), field.subject()));
        }
    }

    private static Field place(JsonStreamContext at) {
        return at.inRoot()
                ? Field.MANIFEST
                : place(at.getParent()).at(at.inArray() ? at.getCurrentIndex() : at.getCurrentName());
    }
}
