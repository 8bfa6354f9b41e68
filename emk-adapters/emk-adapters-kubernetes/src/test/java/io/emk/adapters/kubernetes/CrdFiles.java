package io.emk.adapters.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.crdv2.generator.CRDGenerator.AbstractCRDOutput;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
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
        constrainQuantities(crd);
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

    /** The generator lets any text through as a quantity. */
    private static void constrainQuantities(JsonNode schema) {
        if (schema instanceof ObjectNode field && field.has("x-kubernetes-int-or-string")) {
            field.put("pattern", QUANTITY).put("minimum", 0).put("maxLength", 64);
        } else {
            schema.forEach(CrdFiles::constrainQuantities);
        }
    }
}
