package io.emk.adapters.operator.ports;

import io.emk.adapters.kubernetes.internal.Json;
import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.adapters.kubernetes.ports.PortKeeper;
import io.emk.adapters.kubernetes.ports.PortResult;
import io.emk.adapters.operator.internal.Review;
import io.emk.model.policy.ports.PortPlan.Outcome;
import io.emk.model.policy.ports.PortRequest;
import io.fabric8.kubernetes.api.model.Service;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers an AdmissionReview. Whatever goes wrong, the write is let through to the API server's own allocator. */
final class PortAdmission {
    private static final Logger LOG = LoggerFactory.getLogger(PortAdmission.class);

    // Claims wait on the server's 32 threads, and one namespace must not take them all.
    private static final int MOST_CLAIMS_OF_A_NAMESPACE = 24;

    private final PortKeeper keeper;
    private final MeterRegistry meters;
    private final Map<String, Integer> inFlight = new ConcurrentHashMap<>();

    PortAdmission(PortKeeper keeper, MeterRegistry meters) {
        this.keeper = keeper;
        this.meters = meters;
    }

    void review(Review request) {
        PortRequest claim = toClaim(request);
        if (claim == null) {
            return;
        }
        String namespace = claim.service().namespace();
        try {
            if (inFlight.merge(namespace, 1, Integer::sum) > MOST_CLAIMS_OF_A_NAMESPACE) {
                count("overloaded");
                request.warn("Too many claims on node ports are waiting, so nothing was moved. Try again.");
            } else {
                decide(request, claim);
            }
        } catch (RuntimeException e) {
            LOG.error("The claim '{}' failed: {}", claim, e.getMessage());
            count("failed");
            // Not the cause, which could name another group's Services.
            request.warn("EMK could not check the node ports. The operator's log says why.");
        } finally {
            inFlight.computeIfPresent(namespace, (unused, count) -> count == 1 ? null : count - 1);
        }
    }

    private static @Nullable PortRequest toClaim(Review request) {
        // Our own move, made while the claim that it serves is waiting for this answer.
        boolean ours = request.get("options", "fieldManager").text().equals(PortServices.FIELD_MANAGER);
        if (ours
                || !request.get("kind", "kind").text().equals("Service")
                || !request.get("object", "metadata").isObject()) {
            return null;
        }
        try {
            Service service = request.object(Service.class);
            return switch (request.get("operation").text()) {
                case "CREATE" -> PortServices.toCreate(service);
                case "UPDATE" -> PortServices.toUpdate(service);
                default -> null;
            };
        } catch (IllegalArgumentException invalid) {
            return null; // The API server refuses it, in better words.
        }
    }

    private void decide(Review request, PortRequest claim) {
        boolean dryRun = request.get("dryRun").isTrue();
        PortResult result = dryRun ? keeper.preview(claim) : keeper.claim(claim);
        count(dryRun ? "dry_run" : result.outcome().name().toLowerCase(Locale.ROOT));
        if (result.outcome() == Outcome.RESERVED) {
            request.denyAsConflict(String.join(" ", result.messages()));
            return;
        }
        result.messages().forEach(message -> request.warn(dryRun ? "Dry run: " + message : message));
        Map<Integer, Integer> substitutes = new HashMap<>(result.substitutes());
        if (dryRun) {
            // The holder stays, so the dry run would fail where the real write succeeds. GitOps tools stop at that.
            result.moves().forEach(move -> {
                substitutes.put(move.from(), move.to());
                request.warn("Dry run: the result shows nodePort %d in place of %d.".formatted(move.to(), move.from()));
            });
        }
        substitute(request, substitutes);
    }

    private static void substitute(Review request, Map<Integer, Integer> substitutes) {
        Json service = request.get("object");
        List<Map<String, Object>> patch = new ArrayList<>();
        List<Json> entries = service.get("spec", "ports").elements();
        for (int i = 0; i <= entries.size(); i++) {
            boolean isEntry = i < entries.size();
            Json port = isEntry ? entries.get(i).get("nodePort") : service.get("spec", "healthCheckNodePort");
            Integer substitute = port.value() instanceof Integer number ? substitutes.get(number) : null;
            if (substitute != null) {
                String path = isEntry ? "/spec/ports/" + i + "/nodePort" : "/spec/healthCheckNodePort";
                patch.add(Map.of("op", "replace", "path", path, "value", substitute));
            }
        }
        if (!patch.isEmpty()) {
            request.patch(patch);
        }
    }

    private void count(String outcome) {
        meters.counter("emk.ports.claims", "outcome", outcome).increment();
    }
}
