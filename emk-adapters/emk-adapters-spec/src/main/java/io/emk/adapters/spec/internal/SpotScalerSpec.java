package io.emk.adapters.spec.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.adapters.spec.Mode;
import io.emk.adapters.spec.QueueSpec;
import io.emk.adapters.spec.internal.text.Spans;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@code SpotScaler} declares, field for field as in YAML. Null is a field left out. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class SpotScalerSpec {

    @JsonPropertyDescription("Recommend, the default, only publishes the plan. Enforce scales.")
    @Default("Recommend")
    public @Nullable Mode mode;

    @JsonPropertyDescription("The Deployment whose replicas work the queue.")
    @Required
    public @Nullable Reference deployment;

    @JsonPropertyDescription("The queue: either rabbitmq or prometheus. Their addresses are the operator's options.")
    @Required
    public @Nullable QueueSpec queue;

    @JsonPropertyDescription("How long one replica takes over one job, such as 1.5s.")
    @Required
    @Pattern(Spans.PATTERN)
    public @Nullable String timePerJob;

    @JsonPropertyDescription("The age by which a job must be finished, such as 3h.")
    @Required
    @Pattern(Spans.PATTERN)
    public @Nullable String tolerance;

    @JsonPropertyDescription("The time between decisions. Default: 10m.")
    @Pattern(Spans.PATTERN)
    public @Nullable String cycle;

    @JsonPropertyDescription("The longest time from asking for an instance until its replicas work. Default: 5m.")
    @Pattern(Spans.PATTERN)
    public @Nullable String startUp;

    @JsonPropertyDescription("How long no instance is asked of an offering that has failed. Default: 30m.")
    @Pattern(Spans.PATTERN)
    public @Nullable String avoidFor;

    @JsonPropertyDescription("How long prices are trusted after they were read. Default: 1h.")
    @Pattern(Spans.PATTERN)
    public @Nullable String maxPriceAge;

    @JsonPropertyDescription("The highest spot price over on-demand that is cheap. Default: 0.65.")
    @Min(0)
    @Max(1)
    public @Nullable BigDecimal cheapRatio;

    @JsonPropertyDescription("The most that the instances may cost, in US dollars an hour. It wins over the deadline.")
    @Min(0)
    public @Nullable BigDecimal hourlyBudget;

    @JsonPropertyDescription("The most instances in all. The deadline relies on getting this many on demand.")
    @Required
    @Min(1)
    @Max(10_000)
    public @Nullable Integer maxInstances;

    @JsonPropertyDescription("The weights by which spot offerings are ranked.")
    public @Nullable Weights weights;

    @JsonPropertyDescription("The machines that keep the deadline when no spot is to be had.")
    @Required
    public @Nullable OnDemand onDemand;

    @JsonPropertyDescription("The spot offerings to choose among.")
    @Size(max = 200)
    public @Nullable List<Spot> spot;

    /** The TOPSIS weights. */
    public static final class Weights {
        @JsonPropertyDescription("Of the price per replica. Default: 10.")
        @Min(0)
        public double price = 10;

        @JsonPropertyDescription("Of the price's volatility over the last day. Default: 1.")
        @Min(0)
        public double volatility = 1;

        @JsonPropertyDescription("Of recent interruptions. Default: 1.")
        @Min(0)
        public double interruptions = 1;
    }

    /** What spot and on-demand machines both declare. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public abstract static class Machines {
        @JsonPropertyDescription("The provider's name for the type, such as m5.large.")
        @Required
        public String instanceType = "";

        @JsonPropertyDescription("The availability zone. Needed for spot on AWS, where each zone has its own price.")
        public @Nullable String zone;

        @JsonPropertyDescription("How many of the Deployment's replicas fit on one instance.")
        @Required
        @Min(1)
        public int replicasPerInstance;

        @JsonPropertyDescription("The Cluster API MachineDeployment to scale. Give one for every offering or for none.")
        public @Nullable Reference machineDeployment;

        Machines() {}
    }

    /** A spot offering. */
    public static final class Spot extends Machines {}

    /** The on-demand offering. */
    public static final class OnDemand extends Machines {
        @JsonPropertyDescription("US dollars an hour, in place of the price feed's figure.")
        @Min(value = 0, inclusive = false)
        public @Nullable BigDecimal hourlyPrice;
    }
}
