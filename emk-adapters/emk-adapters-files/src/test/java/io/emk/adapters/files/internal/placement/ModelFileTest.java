package io.emk.adapters.files.internal.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import io.emk.model.learning.internal.dqn.DqnLearner;
import io.emk.model.learning.internal.dqn.DqnModel;
import io.emk.model.policy.placement.enclave.Assignment;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
    private static final Path KEPT = Path.of("../../samples/placement/model-v1.json");
    private static final List<String> PIECES = List.of(
            "", "[", "]", "{", "}", ",", "\"", ":", "-", ".", "e999", "7", "0", "null", "[]", "NaN", "\n", "true",
            "\\");

    private static Input open(Path path) {
        return Input.read(path, warning -> {});
    }

    @Test
    void theKeptSampleStillOpensAndStillChoosesAsItDid() {
        DqnModel model = ModelFile.read(open(KEPT));
        EnclaveSnapshot.Slice sgx = new EnclaveSnapshot.Slice(8000, 8000, 100);
        EnclaveSnapshot.Request request = new EnclaveSnapshot.Request(
                new EnclaveSnapshot.Slice(500, 500, 5),
                new EnclaveSnapshot.Slice(1000, 1000, 10),
                Duration.ofMinutes(5));
        List<EnclaveSnapshot.Server> servers = List.of(
                EnclaveSnapshot.Server.idle("a", sgx), new EnclaveSnapshot.Server("b", sgx, request.maximum(), 1));
        assertThat(model.choose(
                        new EnclaveSnapshot(request, servers, EnclaveSnapshot.Slice.NONE, EnclaveSnapshot.Slice.NONE)))
                .contains(new Assignment(1, 1));
    }

    @Test
    void weightsSurviveExactly(@TempDir Path folder) {
        DqnModel model = new DqnLearner(1).model();
        ModelFile.write(folder.resolve("model.json"), model);
        assertThat(ModelFile.read(open(folder.resolve("model.json"))).layers().toArray())
                .isEqualTo(model.layers().toArray());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "emk-dqn | other | This is no model file",
                "\"version\": 1 | \"version\": 2 | line 3: version is '2': this EMK reads version 1",
                "sgx-load | gpu-load | The model does not fit: it was trained on the inputs",
                "[0. | [1. | the file is damaged"
            })
    void saysWhatIsWrong(String from, String to, String message) {
        String changed = open(KEPT).text().replace(from, to);
        assertThatThrownBy(() -> ModelFile.read(Input.of("model.json", changed)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aDamagedFileIsRefusedOrGivesTheSameWeights() {
        DqnModel model = DqnModel.of(new DqnLearner(1).model().inputs(), List.of(weights(14, 2), weights(3, 1)));
        String text = ModelFile.format(model);
        Random random = new Random(20);
        int refused = 0;
        for (int round = 0; round < 1500; round++) {
            StringBuilder damaged = new StringBuilder(text);
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                int at = random.nextInt(damaged.length() + 1);
                int length = random.nextInt(8) == 0 ? random.nextInt(200) : random.nextInt(3);
                damaged.replace(at, at + length, PIECES.get(random.nextInt(PIECES.size())));
            }
            try {
                DqnModel read = ModelFile.read(Input.of(round % 2 == 0 ? "model.json" : "-", damaged.toString()));
                assertThat(read.layers().toArray())
                        .as(damaged::toString)
                        .isEqualTo(model.layers().toArray());
            } catch (InputException expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1200, 1499);
    }

    private static double[][] weights(int rows, int columns) {
        Random random = new Random(rows);
        double[][] weights = new double[rows][];
        Arrays.setAll(weights, row -> random.doubles(columns, -1, 1).toArray());
        return weights;
    }
}
