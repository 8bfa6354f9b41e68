package io.emk.adapters.files.ports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PortLedgerFuzzTest {
    private static final List<String> PIECES = List.of(
            "",
            " ",
            "\n",
            "\r",
            "\t",
            "-",
            ",",
            "#",
            "0",
            "7",
            "65536",
            "99999999999999999999",
            "-1",
            "٣",
            "é",
            "%s",
            "\0",
            "end",
            "pending",
            "holding",
            "+1000000000-12-31T23:59:59Z",
            "x".repeat(5000));

    private static LedgerText parse(String text) {
        return LedgerText.parse(Input.of("fuzz", text));
    }

    @Test
    void anyTextIsRefusedCleanlyOrSurvivesBeingWrittenAgain() throws IOException {
        String sample = Files.readString(PortLedgerFileTest.SAMPLE);
        Random random = new Random(31000);
        int accepted = 0;
        for (int run = 0; run < 10_000; run++) {
            StringBuilder text = new StringBuilder(sample);
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                int from = random.nextInt(sample.length());
                String piece = random.nextInt(4) > 0
                        ? PIECES.get(random.nextInt(PIECES.size()))
                        : sample.substring(from, Math.min(sample.length(), from + random.nextInt(150)));
                text.replace(at, at + random.nextInt(random.nextBoolean() ? 2 : 25), piece);
            }
            LedgerText parsed;
            try {
                parsed = parse(text.toString());
            } catch (InputException e) {
                assertThat(e).hasMessageStartingWith("fuzz").hasMessageEndingWith(".");
                assertThat(e.line()).isLessThanOrEqualTo(text.toString().lines().count());
                continue;
            }
            accepted++;
            assertThat(parse(parsed.format())).isEqualTo(parsed);
        }
        assertThat(accepted).isBetween(200, 5000);
    }

    @Test
    void everyTruncationIsNoticed() throws IOException {
        String sample = Files.readString(PortLedgerFileTest.SAMPLE).strip();
        for (int length = 0; length < sample.length(); length++) {
            String cut = sample.substring(0, length);
            assertThatExceptionOfType(InputException.class).isThrownBy(() -> parse(cut));
        }
    }
}
