package io.emk.examples.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualTest {
    private static final Path README = Path.of("../README.md");
    private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\n(.*?)```");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)");

    @ParameterizedTest
    @ValueSource(strings = {"../README.md", "../docs/embedding.md"})
    void aPageShowsCodeThatIsCompiled(String page) throws IOException {
        StringBuilder examples = new StringBuilder();
        try (Stream<Path> files = Files.list(Path.of("src/main/java/io/emk/examples/embedding"))) {
            for (Path file : files.toList()) {
                examples.append(Files.readString(file));
            }
        }
        assertThat(JAVA_BLOCK.matcher(Files.readString(Path.of(page))).results())
                .isNotEmpty()
                .allSatisfy(block -> assertThat(examples).containsIgnoringWhitespaces(block.group(1)));
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(README, Path.of("../CONTRIBUTING.md")));
        try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
            docs.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
        }
        for (Path page : pages) {
            assertThat(LOCAL_LINK
                            .matcher(Files.readString(page))
                            .results()
                            .map(link -> page.resolveSibling(link.group(1))))
                    .as("links of %s", page)
                    .allMatch(Files::exists);
        }
    }
}
