package io.emk.adapters.cli.spot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.queues.Prometheus;
import io.emk.adapters.queues.RabbitMq;
import io.emk.model.policy.spot.JobQueue;
import io.emk.model.policy.spot.JobQueueException;
import io.emk.model.policy.spot.QueueReading;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The replies that a healthy broker does not give. SpotClusterTest has the real RabbitMQ. */
class QueuesTest {
    private static final Instant NOW = Instant.parse("2025-01-01T00:00:00Z");

    @RegisterExtension
    final StubServer server = new StubServer();

    private final JobQueue rabbit = new RabbitMq(server.address(), "emk", "secret").queue("/", "jobs");
    private final Prometheus prometheus = new Prometheus(server.address(), () -> "token");
    private final JobQueue measured =
            prometheus.queue("sum(lag) + 0", "age", "total", Clock.fixed(NOW, ZoneOffset.UTC));

    private static String vector(String... values) {
        return Arrays.stream(values)
                .map(value -> "{\"metric\": {\"queue\": \"q\"}, \"value\": [1, \"" + value + "\"]}")
                .collect(Collectors.joining(",", "{\"data\": {\"resultType\": \"vector\", \"result\": [", "]}}"));
    }

    @Test
    void aRotatedTokenIsUsedAtTheNextQuery() {
        AtomicReference<String> token = new AtomicReference<>("old");
        Prometheus rotating = new Prometheus(server.ok(vector("1")).address(), token::get);

        token.set("new");
        rotating.query("up");
        token.set("half written");

        assertThat(server.requests.get(0).text()).contains("Bearer new");
        assertThatThrownBy(() -> rotating.query("up"))
                .hasMessageContaining("credentials cannot be read")
                .hasMessageNotContaining("half");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        "head_message_timestamp": 1735689600                                     | true
        "head_message_timestamp": 1735689600000                                  | true
        "head_message_timestamp": ""                                             | false
        "head_message_timestamp": null                                           | false
        "head_message_timestamp": 1735689600, "arguments": {"x-max-priority": 5} | false
        """)
    void rabbitGivesAnAgeOnlyWhereItIsTheOldestJobs(String fields, boolean hasAge) {
        server.ok("{\"messages\": 7, \"message_stats\": {\"publish\": 9}, " + fields + "}");

        QueueReading reading = rabbit.read();

        assertThat(reading.backlog()).isEqualTo(7);
        assertThat(reading.enqueued()).hasValue(9);
        assertThat(reading.oldest()).isEqualTo(hasAge ? Optional.of(NOW) : Optional.empty());
    }

    @Test
    void aQueueWithNoCountIsNotEmpty() {
        server.ok("{\"name\": \"jobs\"}").reply(502, "<html>");

        assertThatThrownBy(rabbit::read).isInstanceOf(JobQueueException.class).hasMessageContaining("has no count");
        assertThatThrownBy(rabbit::read)
                .hasMessage("RabbitMQ answered 502 for the queue 'jobs' in '/', and not in JSON.");
    }

    @Test
    void aPasswordInTheAddressIsRefusedUnquoted() {
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        new RabbitMq(URI.create(server.address().toString().replace("//", "//me:secret@")), "me", ""))
                .withMessageNotContaining("secret");
    }

    @Test
    void prometheusGivesBacklogAgeAndArrivals() {
        server.ok(vector("41.2"))
                .ok("{\"data\": {\"resultType\": \"scalar\", \"result\": [1, \"90\"]}}")
                .ok(vector());

        QueueReading reading = measured.read();

        assertThat(reading.backlog()).isEqualTo(42);
        assertThat(reading.oldest()).contains(NOW.minusSeconds(90));
        assertThat(reading.enqueued()).isEmpty();
        assertThat(server.requests.get(0).text()).contains("/api/v1/query?query=sum(lag) + 0", "Bearer token");
    }

    @Test
    void aPartialAnswerIsAFailureAndAdviceIsNot() {
        String rest = vector("5").substring(1);
        server.ok("{\"warnings\": [\"store unavailable\"], " + rest)
                .ok("{\"isPartial\": true, " + rest)
                .ok("{\"warnings\": [\"PromQL info: metric might not be a counter\"], " + rest);

        assertThatThrownBy(measured::read).hasMessageContaining("may be partial: store unavailable");
        assertThatThrownBy(measured::read).hasMessageContaining("partial answer");
        assertThat(prometheus.query("rate(jobs[1m])")).hasSize(1);
    }

    @Test
    void aBacklogThatIsNotOneNumberIsAFailure() {
        server.ok(vector())
                .ok(vector("NaN"))
                .ok(vector("1", "2"))
                .ok(vector("+Inf"))
                .reply(400, "{\"error\": \"parse error\"}");

        for (String cause : List.of("no value", "no value", "2 series", "Infinity", "parse error")) {
            assertThatThrownBy(measured::read)
                    .isInstanceOf(JobQueueException.class)
                    .hasMessageContaining(cause);
        }
    }
}
