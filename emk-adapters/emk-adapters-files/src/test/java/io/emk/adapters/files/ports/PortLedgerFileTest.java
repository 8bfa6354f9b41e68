package io.emk.adapters.files.ports;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.emk.adapters.files.InputException;
import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortLedger;
import io.emk.model.types.port.ServiceId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortLedgerFileTest {
    /** Format 1 as released. It must open for good. */
    static final Path SAMPLE = Path.of("../../samples/ports.ledger");

    @TempDir
    Path folder;

    private static PortLedger plus(PortLedger ledger, int port) {
        List<PortClaim> claims = new ArrayList<>(ledger.claims());
        claims.add(PortClaim.builder(port, new ServiceId("lab", "web")).build());
        return ledger.withClaims(claims);
    }

    @Test
    void theKeptSampleOpensAndIsWrittenBackTheSame() throws IOException {
        Path copy = Files.copy(SAMPLE, folder.resolve("ledger"));
        PortLedgerFile store = new PortLedgerFile(copy);
        assertThat(store.loadAll())
                .hasToString("[class-a[31000 #1 ana/nginx waiting on 32767, 31000 #2 ana/wordpress waiting on 32766,"
                        + " 31000 #3 ben/grafana holding, 31001 #1 ben/dns holding -> [32765],"
                        + " 31001 #2 ana/mail pending], class-b[31010 #1 chie/shop yielded on 32764]]");
        assertThat(store.save(store.load("class-b"))).isTrue();
        assertThat(copy).hasContent(Files.readString(SAMPLE).replace("revision 14", "revision 15"));
    }

    @Test
    void aFileSavedByAnEditorReadsTheSame() throws IOException {
        String edited = "\r\n" + Files.readString(SAMPLE).replace(" ", " \t").replace("\n", " \r\n\r\n");
        Path file = Files.writeString(folder.resolve("ledger"), edited, UTF_16);
        assertThat(new PortLedgerFile(file).loadAll()).isEqualTo(new PortLedgerFile(SAMPLE).loadAll());
    }

    @Test
    void aStaleSaveWritesNothing() {
        PortLedgerFile store = new PortLedgerFile(folder.resolve("ledger"));
        PortLedger none = store.load("lab");
        assertThat(store.save(plus(none, 31000))).isTrue();
        assertThat(store.save(plus(none, 31001))).isFalse();
        assertThat(store.load("lab").ports()).containsExactly(31000);
        assertThat(store.save(store.load("lab").withClaims(List.of()))).isTrue();
        assertThat(store.loadAll()).isEmpty();
        assertThat(store.save(plus(none, 31001))).isFalse();
    }

    @Test
    void concurrentWritersLoseNoClaim() {
        Path file = folder.resolve("ledger");
        IntStream.range(31000, 31008)
                .mapToObj(port -> CompletableFuture.runAsync(
                        () -> {
                            PortLedgerFile store = new PortLedgerFile(file);
                            while (!store.save(plus(store.load("lab"), port))) {
                                Thread.onSpinWait();
                            }
                        },
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(new PortLedgerFile(file).load("lab").ports()).hasSize(8);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("ledger", "ledger.lock");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            (?s).*              | ""                | 0  | 'emk-port-ledger' and a number belong
            ledger 1            | ledger 2          | 1  | The format is 2
            revision 14         | revision x        | 2  | The revision is 'x'
            31000 1             | 91000 1           | 4  | A port is 91000
            31000 2             | 31000 1           | 5  | two claims of order 1
            3 holding           | 3 held            | 6  | The state is 'held'
            " 32766 "           | " - "             | 5  | no spare port
            " LoadBalancer"     | ""                | 7  | has 10 fields
            09:41:07.250Z       | 9.41              | 8  | The time is
            class-b .*\\n       | ""                | 9  | closes with 6 claims but holds 5
            end 6\\n            | ""                | 9  | The file ends where 'end'
            \\z                 | more              | 11 | follows the 'end' line
            """)
    void damageIsReportedWithItsLineAndNeverOverwritten(String pattern, String replacement, int line, String words)
            throws IOException {
        Path file = Files.copy(SAMPLE, folder.resolve("ledger"));
        PortLedgerFile store = new PortLedgerFile(file);
        PortLedger loaded = store.load("lab");
        String damaged = Files.readString(SAMPLE).replaceFirst(pattern, replacement);
        Files.writeString(file, damaged);

        assertThatExceptionOfType(InputException.class)
                .isThrownBy(store::loadAll)
                .withMessageContaining(words)
                .satisfies(e -> assertThat(e.line()).isEqualTo(line));
        assertThatExceptionOfType(InputException.class).isThrownBy(() -> store.save(plus(loaded, 31000)));
        assertThat(Files.readString(file)).isEqualTo(damaged);
    }
}
