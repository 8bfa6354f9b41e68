package io.emk.adapters.kubernetes.internal.spot;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.adapters.spec.Mode;
import io.emk.adapters.spec.internal.text.Spelling;
import io.emk.model.policy.spot.SpotPlan;
import io.emk.model.policy.spot.SpotSnapshot;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.fabric8.kubernetes.api.model.Condition;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the operator last published about a {@code SpotScaler}, field for field as in YAML. Null is a field left out. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class SpotScalerStatus {
    @JsonPropertyDescription("The generation of the spec that this status describes.")
    public @Nullable Long observedGeneration;

    @JsonPropertyDescription("Whether the plan was applied or only recommended.")
    public @Nullable Mode mode;

    @JsonPropertyDescription("When the plan was made.")
    public @Nullable String decidedAt;

    @JsonPropertyDescription("The rule that decided: Idle, Clear, Wait, KeepDeadline, FallBack or Hold.")
    public @Nullable String action;

    @JsonPropertyDescription("The Deployment's replicas under the plan.")
    public @Nullable Integer replicas;

    @JsonPropertyDescription("The instances under the plan, of each offering that has or had some.")
    public @Nullable List<PlannedInstances> instances;

    @JsonPropertyDescription("The most replicas that it has lately given each MachineDeployment, by namespace/name.")
    public @Nullable Map<String, Integer> machineDeployments;

    @JsonPropertyDescription("What those instances cost, in US dollars an hour.")
    public @Nullable BigDecimal hourlyCost;

    @JsonPropertyDescription("The backlog, its age, and whether the deadline is at risk.")
    public @Nullable Jobs jobMonitor;

    @JsonPropertyDescription("Each spot offering's price against on-demand, best first.")
    public @Nullable List<Offer> spotSaver;

    @JsonPropertyDescription("Why the plan is as it is.")
    public @Nullable List<String> reasons;

    @JsonPropertyDescription("What needs attention.")
    public @Nullable List<String> warnings;

    @JsonPropertyDescription("Ready and DeadlineKept.")
    public @Nullable List<Condition> conditions;

    @JsonPropertyDescription("What the next decision needs to know. It is the operator's own.")
    public @Nullable SpotMemory memory;

    /** Returns the status that describes a plan, with no conditions and no warnings yet. */
    public static SpotScalerStatus of(SpotPlan plan, SpotSnapshot snapshot) {
        SpotScalerStatus status = new SpotScalerStatus();
        status.decidedAt = snapshot.now().toString();
        status.action = Spelling.of(plan.action());
        status.replicas = plan.replicas().after();
        status.instances = plan.instances().entrySet().stream()
                .filter(entry ->
                        entry.getValue().before() > 0 || entry.getValue().after() > 0)
                .map(entry -> PlannedInstances.of(entry.getKey(), entry.getValue()))
                .toList();
        status.hourlyCost = plan.hourlyCost();
        status.jobMonitor = Jobs.of(plan.jobs());
        status.spotSaver = plan.offerings().stream()
                .map(report -> Offer.of(report, snapshot.prices().readAt()))
                .toList();
        status.reasons = plan.reasons();
        status.memory = SpotMemory.of(plan.state());
        return status;
    }

    /** One offering's instances before and after the plan. */
    public record PlannedInstances(String instanceType, String zone, String market, int before, int after) {
        static PlannedInstances of(Offering offering, SpotPlan.Change change) {
            return new PlannedInstances(
                    offering.instanceType(),
                    offering.zone(),
                    offering.market().toString(),
                    change.before(),
                    change.after());
        }
    }

    /** A {@link SpotPlan.JobReport}. The arrival rate is in jobs a second. */
    public record Jobs(
            boolean readable,
            long backlog,
            long oldestAgeSeconds,
            boolean ageEstimated,
            double arrivalRate,
            boolean atRisk) {
        static Jobs of(SpotPlan.JobReport jobs) {
            return new Jobs(
                    jobs.readable(),
                    jobs.backlog(),
                    jobs.oldestAge().toSeconds(),
                    jobs.ageEstimated(),
                    rounded(jobs.arrivalRate()),
                    jobs.atRisk());
        }
    }

    /** An {@link SpotPlan.OfferingReport}, with the provider's row that gave the price, its date, and when it was read. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Offer(
            String instanceType,
            String zone,
            boolean cheap,
            String verdict,
            @Nullable BigDecimal price,
            @Nullable BigDecimal onDemandPrice,
            @Nullable Double ratio,
            double volatility,
            double interruptions,
            boolean avoided,
            double score,
            @Nullable String source,
            @Nullable String since,
            @Nullable String readAt) {
        static Offer of(SpotPlan.OfferingReport report, Instant readAt) {
            Price price = report.price();
            return new Offer(
                    report.offering().instanceType(),
                    report.offering().zone(),
                    report.verdict() == SpotPlan.OfferingReport.Verdict.CHEAP,
                    report.verdict().toString(),
                    price == null ? null : price.hourly(),
                    report.maxPrice(),
                    report.ratio().isPresent() ? rounded(report.ratio().getAsDouble()) : null,
                    rounded(report.volatility()),
                    rounded(report.interruptions()),
                    report.avoided(),
                    rounded(report.score()),
                    price == null ? null : price.source(),
                    price == null ? null : price.since().toString(),
                    price == null ? null : readAt.toString());
        }
    }

    private static double rounded(double value) {
        return Math.rint(value * 1e4) / 1e4;
    }
}
