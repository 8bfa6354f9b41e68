package io.emk.adapters.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;

/** One run of the {@code emk} command in this process, with what it printed. */
public record EmkRun(int status, String out, String err) {
    /** Runs the command. An argument may be anything, such as a path, whose string form is meant. */
    public static EmkRun of(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
        int status = Emk.run(new PrintWriter(out), new PrintWriter(err), words);
        return new EmkRun(status, out.toString(), err.toString());
    }

    /** Runs the command with the text as its standard input. */
    public static EmkRun withInput(String text, Object... args) {
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream(text.getBytes(UTF_8)));
        try {
            return of(args);
        } finally {
            System.setIn(before);
        }
    }

    /** Returns the path of a file in the project's samples folder. */
    public static Path sample(String name) {
        return Path.of("../..", "samples", name);
    }

    /** Asserts that the run succeeded, and parses its output. */
    public JsonNode json() {
        assertThat(status).as(err).isZero();
        try {
            return new ObjectMapper().readTree(out);
        } catch (JsonProcessingException e) {
            throw new AssertionError("The output is not JSON: " + out, e);
        }
    }

    /** Asserts exit status 2, no result, no stack trace, and a message that holds each fragment. */
    public void assertRefused(String... fragments) {
        assertThat(status).as(err).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).contains(fragments).doesNotContain("\tat ", "Exception");
    }
}
