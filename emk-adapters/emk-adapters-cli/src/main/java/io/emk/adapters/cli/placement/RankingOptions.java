package io.emk.adapters.cli.placement;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.placement.ModelFile;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.learning.internal.dqn.DqnModel;
import io.emk.model.policy.placement.NodeCriterion;
import io.emk.model.policy.placement.PlacementProfile;
import io.emk.model.policy.placement.PlacementSettings;
import io.emk.model.policy.placement.enclave.EnclaveScheduler;
import io.emk.model.types.node.ClusterNode;
import io.emk.topsis.Criterion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code emk place} and the extender share, so that the same words give the same placement. */
final class RankingOptions {
    static final Function<ClusterNode, OptionalDouble> NO_FEED = node -> OptionalDouble.empty();

    enum Scheduler {
        TOPSIS,
        DQN,
        ROUND_ROBIN,
        CRITERIA
    }

    @Option(
            names = {"--placement-profile", "--profile"},
            paramLabel = "NAME",
            description = "spread (the default), pack or isolate.")
    private @Nullable PlacementProfile profile;

    @Option(
            names = {"--placement-criteria", "--criteria"},
            paramLabel = "NAME=WEIGHT,...",
            description =
                    "Weights in place of the profile's: cpu, memory, disk, quota, roles, network-policy, "
                            + "node-isolation, storage-isolation, qos, fairness, devices; or further ones: hourly-price, power.")
    private List<String> weights = new ArrayList<>();

    @Option(
            names = "--maximise-measure",
            paramLabel = "NAME=WEIGHT,...",
            description = "Prefer nodes whose annotation measure.emk.io/NAME is larger.")
    private List<String> benefits = new ArrayList<>();

    @Option(
            names = "--minimise-measure",
            paramLabel = "NAME=WEIGHT,...",
            description = "Prefer nodes whose annotation measure.emk.io/NAME is smaller.")
    private List<String> costs = new ArrayList<>();

    @Option(
            names = "--enclave-scheduler",
            paramLabel = "NAME",
            description = "Who places pods that request EPC: topsis, dqn, round-robin or criteria. "
                    + "Default: topsis; dqn if a model is given; criteria if a profile or a weight is given.")
    private @Nullable String scheduler;

    @Option(
            names = "--enclave-model",
            paramLabel = "FILE",
            description = "The dqn's model, from 'emk replay enclaves --save-model'.")
    private @Nullable Path model;

    /** Asks for {@code prices} only if they have a weight, so that no feed starts for nothing. */
    PlacementSettings.Builder settings(
            Function<Path, Input> files, Supplier<Function<ClusterNode, OptionalDouble>> prices) {
        PlacementSettings.Builder settings = PlacementSettings.builder();
        if (profile != null) {
            settings.profile(profile);
        }
        read("--criteria", weights).forEach((name, weight) -> {
            if (name.equals(ClusterNode.HOURLY_PRICE)) {
                settings.criterion(NodeCriterion.price(weight, prices.get()));
            } else {
                settings.weight(name, weight);
            }
        });
        read("--maximise-measure", benefits)
                .forEach(
                        (name, weight) -> settings.criterion(NodeCriterion.ofMeasure(Criterion.benefit(name, weight))));
        read("--minimise-measure", costs)
                .forEach((name, weight) -> settings.criterion(NodeCriterion.ofMeasure(Criterion.cost(name, weight))));
        Scheduler chosen = scheduler == null
                ? defaultScheduler()
                : Value.ofOption("--enclave-scheduler", scheduler).choice(Scheduler.class);
        if (model != null && chosen != Scheduler.DQN) {
            throw new IllegalArgumentException(
                    "Only the scheduler dqn takes a model. Choose it, or leave the model out.");
        }
        return switch (chosen) {
            case TOPSIS -> settings.enclaveScheduler(EnclaveScheduler::topsis);
            case ROUND_ROBIN -> settings.enclaveScheduler(EnclaveScheduler::roundRobin);
            case CRITERIA -> settings;
            case DQN -> {
                DqnModel network = network(files);
                yield settings.enclaveScheduler(() -> network);
            }
        };
    }

    private static Map<String, Double> read(String option, List<String> lists) {
        Map<String, Double> weights = new LinkedHashMap<>();
        Value.ofList(option, String.join(",", lists)).forEach((name, weight) -> weights.put(name, weight.fraction()));
        return weights;
    }

    // Whoever asks for isolation, say, means it for enclaves too.
    private Scheduler defaultScheduler() {
        boolean tuned = profile != null || !weights.isEmpty() || !benefits.isEmpty() || !costs.isEmpty();
        return model != null ? Scheduler.DQN : tuned ? Scheduler.CRITERIA : Scheduler.TOPSIS;
    }

    private DqnModel network(Function<Path, Input> files) {
        if (model == null) {
            throw new IllegalArgumentException("The scheduler dqn needs --enclave-model FILE. "
                    + "Train one with 'emk replay enclaves TRACE --save-model FILE'.");
        }
        return ModelFile.read(files.apply(model));
    }
}
