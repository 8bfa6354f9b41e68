package io.emk.adapters.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.spec.internal.Figure;
import io.emk.adapters.spec.internal.Quantity;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.crdv2.generator.CRDGenerator.AbstractCRDOutput;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Generates the contents of deploy/crds from every class of this module that is a resource of the group emk.io. */
final class CrdFiles {
    private static final String HEADER = "# Generated from the Java types by CrdsTest. Do not edit.\n";
    private static final String QUANTITY =
            "^\\+?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$";
    private static final ObjectMapper YAML = YAMLMapper.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
            .build();

    private CrdFiles() {}

    static Map<String, String> generate() throws Exception {
        Map<String, String> files = new TreeMap<>();
        for (Class<? extends HasMetadata> kind : kinds()) {
            files.put(HasMetadata.getFullResourceName(kind) + ".yaml", HEADER + crd(kind));
        }
        StringBuilder list = new StringBuilder(HEADER)
                .append("apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:\n");
        files.keySet().forEach(name -> list.append("- ").append(name).append('\n'));
        // Kustomize finds it by this name too, and with no extension `kubectl apply -f deploy/crds` passes it over.
        files.put("Kustomization", list.toString());
        return files;
    }

    private static List<Class<? extends HasMetadata>> kinds() throws Exception {
        Path classes = Path.of(
                EmkApi.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<Class<? extends HasMetadata>> kinds = new ArrayList<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file :
                    files.filter(it -> it.toString().endsWith(".class")).toList()) {
                String name = classes.relativize(file).toString().replace(File.separatorChar, '.');
                Class<?> type = Class.forName(name.replaceAll("\\.class$", ""), false, EmkApi.class.getClassLoader());
                if (HasMetadata.class.isAssignableFrom(type) && EmkApi.GROUP.equals(HasMetadata.getGroup(type))) {
                    if (Namespaced.class.isAssignableFrom(type)) {
                        throw new AssertionError(type + " is namespaced, so a tenant could edit it.");
                    }
                    kinds.add(type.asSubclass(HasMetadata.class));
                }
            }
        }
        return kinds;
    }

    private static String crd(Class<? extends HasMetadata> kind) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new CRDGenerator()
                .customResourceClasses(List.of(kind))
                .withOutput(new AbstractCRDOutput<ByteArrayOutputStream>() {
                    @Override
                    protected ByteArrayOutputStream createStreamFor(String name) {
                        return bytes;
                    }

                    @Override
                    public URI crdURI(String name) {
                        return new File(name).toURI();
                    }
                })
                .generate();
        JsonNode crd = YAML.readTree(bytes.toByteArray());
        JsonNode schema = crd.at("/spec/versions/0/schema/openAPIV3Schema/properties");
        describeNumbers(
                ((ParameterizedType) kind.getGenericSuperclass()).getActualTypeArguments()[0], null, (ObjectNode)
                        schema.get("spec"));
        constrainQuantities(schema.get("status"));
        orderColumns(kind, crd.at("/spec/versions/0/additionalPrinterColumns"));
        return YAML.writeValueAsString(crd);
    }

    /** The generator sorts columns by path, which puts Age first. This restores the order on the class. */
    private static void orderColumns(Class<?> kind, JsonNode columns) {
        if (columns instanceof ArrayNode array) {
            List<String> declared = Stream.of(kind.getAnnotationsByType(AdditionalPrinterColumn.class))
                    .map(AdditionalPrinterColumn::name)
                    .toList();
            List<JsonNode> ordered = array.valueStream()
                    .sorted(Comparator.comparingInt(
                            it -> declared.indexOf(it.get("name").asText())))
                    .toList();
            array.removeAll().addAll(ordered);
        }
    }

    /** A schema has no type for "a number or text", so such a field has none. Its bounds and pattern still apply. */
    private static void describeNumbers(Type type, Field field, ObjectNode schema) {
        if (type == Figure.class || type == Quantity.class) {
            schema.retain("description", "default").put("x-kubernetes-preserve-unknown-fields", true);
            schema.put("pattern", type == Figure.class ? Figure.PATTERN : Quantity.PATTERN)
                    .put("maxLength", 64);
            Min min = field.getAnnotation(Min.class);
            Max max = field.getAnnotation(Max.class);
            if (min != null || type == Quantity.class) {
                schema.put("minimum", min == null ? 0 : min.value());
            }
            if (min != null && !min.inclusive()) {
                schema.put("exclusiveMinimum", true);
            }
            if (max != null) {
                schema.put("maximum", max.value());
            }
            if (field.getType() == Map.class) {
                // Else the server would drop 'max: {cpu: }' without a word, and the ceiling with it.
                schema.put("nullable", true);
            }
        } else if (type instanceof ParameterizedType container) {
            Type[] arguments = container.getActualTypeArguments();
            describeNumbers(arguments[arguments.length - 1], field, (ObjectNode)
                    schema.get(arguments.length == 1 ? "items" : "additionalProperties"));
        } else if (schema.has("properties")) {
            for (Field each : ((Class<?>) type).getFields()) {
                if (schema.get("properties").get(each.getName()) instanceof ObjectNode property) {
                    describeNumbers(each.getGenericType(), each, property);
                }
            }
        }
    }

    /** The generator lets any text through as a quantity. */
    private static void constrainQuantities(JsonNode schema) {
        if (schema instanceof ObjectNode field && field.has("x-kubernetes-int-or-string")) {
            field.put("pattern", QUANTITY).put("minimum", 0).put("maxLength", 64);
        } else {
            schema.forEach(CrdFiles::constrainQuantities);
        }
    }
}
