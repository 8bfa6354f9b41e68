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

class ManualTest {
    private static final Path README = Path.of("../README.md");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)");

    @Test
    void theReadmeShowsCodeThatIsCompiled() throws IOException {
        String readme = Files.readString(README);
        int start = readme.indexOf("```java\n") + "```java\n".length();
        assertThat(Files.readString(Path.of("src/main/java/io/emk/examples/embedding/ChooseNode.java")))
                .containsIgnoringWhitespaces(readme.substring(start, readme.indexOf("```", start)));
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
