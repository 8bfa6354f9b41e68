package io.emk.adapters.cli.compatibility;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.cli.harness.ChildProcess;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.Release;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Holds the two promises of docs/architecture.md against the last release's own docs, examples and samples. */
@Tag("servers")
class ReleasedProgramsTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = new ControlPlane().withoutControllers();

    private static final Path KEPT = Path.of("src/test/resources/compatibility");
    private static final Pattern SNIPPET = Pattern.compile("(?s)```java\n(.*?)```");

    @TempDir
    Path folder;

    @Test
    void theSnippetsOfItsDocsCompileAndRunUnchanged() throws Exception {
        List<String> snippets = new ArrayList<>();
        for (String page : Release.paths("README\\.md|docs/.*\\.md")) {
            SNIPPET.matcher(Release.file(page)).results().forEach(it -> snippets.add("{\n" + it.group(1) + "}\n"));
        }
        String code = String.join("", snippets);
        Set<String> words = new HashSet<>(List.of(code.split("\\W+")));
        // Each name is imported from the package in which it was released.
        String imports =
                Release.paths("emk-(topsis|model|adapters)/.*src/main/java/io/(?!.*/internal/).*\\.java").stream()
                        .map(path -> path.replaceAll(".*/java/|\\.java$", "").replace('/', '.'))
                        .filter(name -> words.contains(name.replaceFirst(".*\\.", "")))
                        .map("import %s;\n"::formatted)
                        .collect(Collectors.joining());
        compile(
                "Snippets.java",
                Files.readString(KEPT.resolve("Snippets.java.txt")).formatted(imports, code));
        CLUSTER.apply("---\n{apiVersion: v1, kind: Namespace, metadata: {name: lab, labels: {emk.io/ports: class-a}}}");

        assertThat(snippets).hasSizeGreaterThanOrEqualTo(8);
        assertThat(run("Snippets")).containsPattern("(?m)^medium$");
    }

    @Test
    void itsExamplesCompileAndRunUnchanged() throws Exception {
        for (String path : Release.paths("emk-examples/src/main/.*/embedding/[A-Z].*")) {
            compile(Path.of(path).getFileName().toString(), Release.file(path));
        }
        CLUSTER.apply(Release.file("samples/tenants.yaml").replaceAll("status:\n.*\n", ""));

        assertThat(run("io.emk.examples.embedding.ChooseNode")).containsPattern("(?m)^medium$");
        try (ChildProcess host = CLUSTER.spawn(java("io.emk.examples.embedding.HostOperator"))) {
            await().until(() -> CLUSTER.kubectl("get", "emk", "main").contains("Recommended"));
            assertThat(host.isAlive()).isTrue();
        }
    }

    @Test
    void itsStoredFilesOpen() throws IOException {
        for (String path : Release.paths("samples/.*")) {
            Files.writeString(folder.resolve(Path.of(path).getFileName()), Release.file(path));
        }
        Path history = Files.copy(KEPT.resolve("usage-history-1.txt"), folder.resolve("history"));

        assertThat(EmkRun.of("ports", folder.resolve("ports.ledger")).out())
                .contains("class-a")
                .isEqualTo(
                        EmkRun.of("ports", folder.resolve("port-ledgers.yaml")).out());
        assertThat(EmkRun.of(
                                "place",
                                folder.resolve("cluster.yaml"),
                                "--enclave-model",
                                folder.resolve("model-v1.json"),
                                "-o=json")
                        .json())
                .isNotEmpty();
        assertThat(EmkRun.of("allocate", folder.resolve("tenants.yaml"), "-o=json")
                        .json()
                        .get("tenants"))
                .hasSize(5);
        // In that history, a used the whole pool for two days.
        JsonNode plan = EmkRun.withInput(
                        "id,cpu\na,10\nb,10\n",
                        "allocate",
                        "-",
                        "--capacity=cpu=10",
                        "--state=" + history,
                        "--now=2025-01-03T01:00Z",
                        "-o=json")
                .json();
        assertThat(plan.at("/tenants/0/score").asDouble())
                .isLessThan(plan.at("/tenants/1/score").asDouble());
    }

    private void compile(String name, String source) throws IOException {
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        String file = Files.writeString(folder.resolve(name), source).toString();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, messages, messages, "-proc:none", "-cp", classPath(), "-d", folder.toString(), file);
        assertThat(status).as("%s", messages).isZero();
    }

    private String run(String mainClass) throws IOException, InterruptedException {
        File log = folder.resolve("log").toFile();
        ProcessBuilder builder = new ProcessBuilder(java(mainClass))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log);
        builder.environment().put("KUBECONFIG", CLUSTER.adminKubeconfig().toString());
        Process program = builder.start();
        boolean ended = program.waitFor(3, TimeUnit.MINUTES);
        program.destroyForcibly();
        String output = Files.readString(log.toPath());
        assertThat(ended && program.exitValue() == 0).as("%s", output).isTrue();
        return output;
    }

    private List<String> java(String mainClass) {
        List<String> command = new ArrayList<>(
                ChildProcess.java(mainClass, List.of(CLUSTER.adminKubeconfig().toString())));
        command.set(command.indexOf("-cp") + 1, classPath());
        return command;
    }

    private String classPath() {
        return folder + File.pathSeparator + System.getProperty("java.class.path");
    }
}
