package io.emk.adapters.kubernetes.internal.hosts;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.adapters.spec.internal.text.Spelling;
import io.emk.model.policy.hosts.HostHistory;
import io.emk.model.policy.hosts.HostHistory.Loan;
import io.emk.model.policy.hosts.HostHistory.Measure;
import io.emk.model.policy.hosts.HostHistory.Stage;
import io.emk.model.policy.hosts.HostPlan;
import io.emk.model.types.Resources;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One host in a pool's status, field for field as in YAML. Zero and empty text are left out. */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public final class HostEntry {
    @JsonPropertyDescription("The name of the BareMetalHost.")
    public String name = "";

    @JsonPropertyDescription("Available, Chosen, Provisioning, Provisioned, Draining, Returning, Reclaimed, "
            + "OutsideHours, SetAside, Unavailable or Gone.")
    public String phase = "";

    @JsonPropertyDescription("Why it is in that phase.")
    public String detail = "";

    @JsonPropertyDescription("Who is credited with the time lent.")
    public String owner = "";

    @JsonPropertyDescription("The length of the loans that have ended.")
    public long lentSeconds;

    @JsonPropertyDescription("The Machine that holds the host now.")
    public String machine = "";

    @JsonPropertyDescription("When the present loan began.")
    public String lentSince = "";

    @JsonPropertyDescription("When the present loan's node was first ready.")
    public String joinedAt = "";

    @JsonPropertyDescription("The times that it became a ready node.")
    public int joins;

    @JsonPropertyDescription("The times that it failed, timed out or vanished.")
    public int failures;

    @JsonPropertyDescription("The failures since it last joined.")
    public int failuresInARow;

    @JsonPropertyDescription("When it may be tried again.")
    public String setAsideUntil = "";

    @JsonPropertyDescription("Which of the planner's clocks runs for it.")
    public String stage = "";

    @JsonPropertyDescription("When that clock started.")
    public String stageSince = "";

    @JsonPropertyDescription("The hardware's resources when it was last a node.")
    public String size = "";

    @JsonPropertyDescription("The room that it then had for pods, beside its daemons.")
    public String room = "";

    static HostEntry of(String name, HostPlan.@Nullable Standing standing, HostHistory history) {
        HostEntry entry = new HostEntry();
        entry.name = name;
        entry.phase = Spelling.of(standing == null ? Stage.GONE : standing.phase());
        entry.detail = standing == null ? "" : standing.detail();
        entry.owner = history.owner();
        entry.lentSeconds = history.lentBefore().toSeconds();
        entry.joins = history.failures().joins();
        entry.failures = history.failures().failures();
        entry.failuresInARow = history.failures().inARow();
        entry.setAsideUntil = text(history.failures().setAsideUntil());
        entry.stage = history.stage() == Stage.FREE ? "" : Spelling.of(history.stage());
        entry.stageSince = text(history.stageSince());
        history.loan().ifPresent(loan -> {
            entry.machine = loan.machine();
            entry.lentSince = text(loan.since());
            entry.joinedAt = text(loan.joinedAt());
        });
        history.measure().ifPresent(measure -> {
            entry.size = measure.size().toString();
            entry.room = measure.room().toString();
        });
        return entry;
    }

    /**
     * Returns what is remembered of the host.
     *
     * @throws IllegalArgumentException if a field has been damaged
     */
    public HostHistory history() {
        try {
            Instant joined = joinedAt.isEmpty() ? null : Instant.parse(joinedAt);
            return new HostHistory(
                    owner,
                    new HostHistory.Failures(joins, failures, failuresInARow, instant(setAsideUntil)),
                    Duration.ofSeconds(lentSeconds),
                    stage.isEmpty() ? Stage.FREE : Stage.valueOf(stage.toUpperCase(Locale.ROOT)),
                    instant(stageSince),
                    Optional.ofNullable(machine.isEmpty() ? null : new Loan(machine, Instant.parse(lentSince), joined)),
                    Optional.ofNullable(
                            room.isEmpty() ? null : new Measure(Resources.parse(size), Resources.parse(room))));
        } catch (DateTimeException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "The entry of host '%s' in status.hosts cannot be read (%s). Mend it or remove it."
                            .formatted(name, e.getMessage()),
                    e);
        }
    }

    private static String text(@Nullable Instant instant) {
        return instant == null || instant.equals(Instant.EPOCH) ? "" : instant.toString();
    }

    private static Instant instant(String text) {
        return text.isEmpty() ? Instant.EPOCH : Instant.parse(text);
    }
}
