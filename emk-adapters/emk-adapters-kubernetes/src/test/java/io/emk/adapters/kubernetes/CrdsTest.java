package io.emk.adapters.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds deploy/crds to the Java types. With {@code -Dcrds.write} it rewrites that folder first. */
class CrdsTest {
    private static final Path COMMITTED = Path.of("../../deploy/crds");

    @Test
    void theCommittedCrdsAreCurrent() throws Exception {
        Map<String, String> generated = CrdFiles.generate();
        if (System.getProperty("crds.write") != null) {
            for (String stale : committed().keySet()) {
                Files.delete(COMMITTED.resolve(stale));
            }
            for (Map.Entry<String, String> file : generated.entrySet()) {
                Files.writeString(COMMITTED.resolve(file.getKey()), file.getValue());
            }
        }
        Map<String, String> committed = committed();
        String wayOut = "Run: mvn -pl :emk-adapters-kubernetes -am test -Dtest=CrdsTest -Dcrds.write"
                + " -Dsurefire.failIfNoSpecifiedTests=false";
        assertThat(committed.keySet()).as(wayOut).isEqualTo(generated.keySet());
        generated.forEach((name, text) -> assertThat(committed.get(name))
                .as("%s is stale. %s", name, wayOut)
                .isEqualToNormalizingNewlines(text));
    }

    private static Map<String, String> committed() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> listed = Files.list(COMMITTED)) {
            for (Path file : listed.toList()) {
                if (!file.getFileName().toString().startsWith(".")) {
                    files.put(file.getFileName().toString(), Files.readString(file));
                }
            }
        }
        return files;
    }
}
