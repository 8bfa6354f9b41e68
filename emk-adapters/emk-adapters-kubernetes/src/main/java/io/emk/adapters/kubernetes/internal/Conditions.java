package io.emk.adapters.kubernetes.internal;

import io.emk.adapters.spec.Problem;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Builds the conditions of a status. A condition keeps its transition time while its truth stays the same, so the same
 * facts give an equal list and need no write. A type that is not set again is dropped. Not thread-safe.
 */
public final class Conditions {
    /** The condition that every kind of EMK has, for {@code kubectl wait --for=condition=Ready}. */
    public static final String READY = "Ready";

    private final List<Condition> previous;
    private final @Nullable Long generation;
    private final Instant now;
    private final Map<String, Condition> next = new LinkedHashMap<>();

    private Conditions(List<Condition> previous, @Nullable Long generation, Instant now) {
        this.previous = previous;
        this.generation = generation;
        this.now = now;
    }

    /** Starts the conditions that follow {@code previous}, for the given {@code metadata.generation}. */
    public static Conditions after(@Nullable List<Condition> previous, @Nullable Long generation, Instant now) {
        return new Conditions(previous == null ? List.of() : previous, generation, now);
    }

    /** Returns whether the list has a condition of this type that is {@code True}. */
    public static boolean isTrue(@Nullable List<Condition> conditions, String type) {
        return conditions != null
                && conditions.stream().anyMatch(it -> type.equals(it.getType()) && "True".equals(it.getStatus()));
    }

    /** Sets a condition. The reason is one CamelCase word; a message is cut at 1,024 characters. */
    public Conditions set(String type, boolean holds, String reason, String message) {
        String status = holds ? "True" : "False";
        String since = previous.stream()
                .filter(it -> type.equals(it.getType()) && status.equals(it.getStatus()))
                .findFirst()
                .map(Condition::getLastTransitionTime)
                .orElse(now.truncatedTo(ChronoUnit.SECONDS).toString());
        next.put(type, new Condition(since, Events.shortened(message), generation, reason, status, type));
        return this;
    }

    /** Sets a condition to false if there is a problem, and otherwise to true with this reason and message. */
    public Conditions set(String type, Optional<Problem> problem, String reason, String message) {
        return problem.isPresent()
                ? set(type, false, problem.get().reason(), problem.get().message())
                : set(type, true, reason, message);
    }

    /** Sets {@code Ready} to true. */
    public Conditions setReady(String reason, String message) {
        return set(READY, true, reason, message);
    }

    /** Sets {@code Ready} to false. */
    public Conditions setUnready(Problem problem) {
        return set(READY, false, problem.reason(), problem.message());
    }

    /** Sets {@code Ready} to false, for whatever kept a resource from being read and planned. */
    public Conditions setUnready(RuntimeException failure) {
        if (failure instanceof KubernetesClientException refusal) {
            return setUnready(new Problem("ReadFailed", Requests.describe(refusal)));
        }
        return setUnready(
                failure instanceof UnusableResourceException known
                        ? known.problem()
                        : new Problem("InvalidSpec", String.valueOf(failure.getMessage())));
    }

    /** Returns the conditions in the order in which they were first set. */
    public List<Condition> toList() {
        return List.copyOf(next.values());
    }
}
