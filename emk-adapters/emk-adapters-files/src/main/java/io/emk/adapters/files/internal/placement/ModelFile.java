package io.emk.adapters.files.internal.placement;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.AtomicFile;
import io.emk.adapters.files.internal.Document;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.learning.internal.dqn.DqnModel;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/**
 * Stores a trained network as JSON: a format name, a version, the names of its inputs, its layers, and a checksum of the
 * weights. A model that is written and read again makes exactly the same choices.
 */
public final class ModelFile {
    private static final String FORMAT = "emk-dqn";
    private static final int VERSION = 1;
    private static final String RETRAIN = "Train one with 'emk replay enclaves TRACE --save-model FILE'";

    private ModelFile() {}

    /**
     * Reads a model.
     *
     * @throws io.emk.adapters.files.InputException if the file is no model, is damaged, or does not fit this version
     */
    public static DqnModel read(Input input) {
        Document file = Documents.single(input);
        if (!file.json().isObject()
                || !file.get("format").optional(Value::text).orElse("").equals(FORMAT)) {
            throw input.error(0, "This is no model file: its format is not '%s'. %s.".formatted(FORMAT, RETRAIN));
        }
        if (file.get("version").integer() != VERSION) {
            throw file.get("version").refuse("this EMK reads version %d. %s".formatted(VERSION, RETRAIN));
        }
        file.allowOnly("format", "version", "inputs", "checksum", "layers");
        List<String> inputs =
                file.get("inputs").items().stream().map(Value::text).toList();
        List<double[][]> layers =
                file.get("layers").items().stream().map(ModelFile::layer).toList();
        DqnModel model = file.check(() -> DqnModel.of(inputs, layers));
        if (!file.get("checksum").text().equals(checksum(layers))) {
            throw file.get("checksum").refuse("the weights do not match it, so the file is damaged. " + RETRAIN);
        }
        return model;
    }

    /** Replaces the file, as {@link AtomicFile#write(Path, String)} does. */
    public static void write(Path path, DqnModel model) {
        AtomicFile.write(path, format(model));
    }

    static String format(DqnModel model) {
        return JsonNodeFactory.instance
                        .objectNode()
                        .put("format", FORMAT)
                        .put("version", VERSION)
                        .putPOJO("inputs", model.inputs())
                        .put("checksum", checksum(model.layers()))
                        .putPOJO("layers", model.layers())
                        .toPrettyString()
                + "\n";
    }

    private static double[][] layer(Document rows) {
        return rows.items().stream()
                .map(row -> row.items().stream().mapToDouble(Value::number).toArray())
                .toArray(double[][]::new);
    }

    private static String checksum(List<double[][]> layers) {
        CRC32 crc = new CRC32();
        for (double[][] layer : layers) {
            for (double[] row : layer) {
                ByteBuffer bytes = ByteBuffer.allocate(row.length * Double.BYTES);
                // Adding zero makes -0.0 positive, as some JSON tools do.
                Arrays.stream(row).forEach(weight -> bytes.putDouble(weight + 0.0));
                crc.update(bytes.array());
            }
        }
        return "crc32:%08x".formatted(crc.getValue());
    }
}
