package io.emk.adapters.cli.operator;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.adapters.cli.EmkRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each of these is refused before any connection is made. */
class OperatorCommandTest {
    @TempDir
    Path dir;

    @Test
    void anUnknownFeatureIsRefused() {
        EmkRun.of("operator", "--kubeconfig", dir.resolve("none").toString(), "--enable", "quota")
                .assertRefused("'quota'", "quotas");
    }

    @Test
    void aMissingKubeconfigIsRefused() {
        EmkRun.of("operator", "--kubeconfig", dir.resolve("none").toString()).assertRefused("cannot be read");
    }

    @Test
    void aKubeconfigWithNoServerIsRefused() throws IOException {
        Path empty = Files.writeString(dir.resolve("config"), "apiVersion: v1\nkind: Config\n");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ClusterOption.connect(empty).close())
                .withMessageContaining("no current context");
    }
}
