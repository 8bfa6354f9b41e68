package io.emk.adapters.cli.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;

/** The files of the last release, which .ci/api-baseline names, from git's history. */
public final class Release {
    private Release() {}

    /** Returns a file's text, by its path from the root of the checkout. */
    public static String file(String path) throws IOException {
        return git("show", commit() + ":" + path);
    }

    /** Returns the paths that match a regular expression. */
    public static List<String> paths(String pattern) throws IOException {
        return git("ls-tree", "-r", "--full-tree", "--name-only", commit())
                .lines()
                .filter(it -> it.matches(pattern))
                .toList();
    }

    private static String commit() throws IOException {
        return Files.readString(ControlPlane.PROJECT.resolve(".ci/api-baseline"))
                .strip();
    }

    private static String git(String... arguments) throws IOException {
        Process git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String text = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(git.onExit().join().exitValue())
                .as("git %s", List.of(arguments))
                .isZero();
        return text;
    }
}
