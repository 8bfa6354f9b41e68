package io.emk.adapters.operator.ports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.adapters.kubernetes.ports.PortKeeper;
import io.emk.adapters.kubernetes.ports.PortResult;
import io.emk.adapters.operator.internal.Json;
import io.emk.model.policy.ports.PortPlan.Outcome;
import io.emk.model.policy.ports.PortRequest;
import io.fabric8.kubernetes.api.model.Service;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Base64;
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

    /** Throws {@link IllegalArgumentException} if the body is no AdmissionReview. */
    String review(byte[] body) {
        Json request = Json.parse(body).get("request");
        String uid = request.get("uid").text();
        if (uid.isEmpty()) {
            throw new IllegalArgumentException("The body has no request.uid. Send an AdmissionReview.");
        }
        Map<String, Object> response = new HashMap<>(Map.of("uid", uid, "allowed", true));
        List<String> warnings = new ArrayList<>();
        PortRequest claim = toClaim(request);
        if (claim != null) {
            String namespace = claim.service().namespace();
            try {
                if (inFlight.merge(namespace, 1, Integer::sum) > MOST_CLAIMS_OF_A_NAMESPACE) {
                    count("overloaded");
                    warnings.add("Too many claims on node ports are waiting, so nothing was moved. Try again.");
                } else {
                    decide(request, claim, response, warnings);
                }
            } catch (RuntimeException e) {
                LOG.error("The claim '{}' failed: {}", claim, e.getMessage());
                count("failed");
                // Not the cause, which could name another group's Services.
                warnings.add("EMK could not check the node ports. The operator's log says why.");
            } finally {
                inFlight.computeIfPresent(namespace, (unused, count) -> count == 1 ? null : count - 1);
            }
        }
        if (!warnings.isEmpty()) {
            response.put("warnings", warnings);
        }
        return Json.write(Map.of("apiVersion", "admission.k8s.io/v1", "kind", "AdmissionReview", "response", response));
    }

    private static @Nullable PortRequest toClaim(Json request) {
        // Our own move, made while the claim that it serves is waiting for this answer.
        boolean ours = request.get("options", "fieldManager").text().equals(PortServices.FIELD_MANAGER);
        if (ours
                || !request.get("kind", "kind").text().equals("Service")
                || !request.get("object", "metadata").isObject()) {
            return null;
        }
        try {
            Service service = request.get("object").as(Service.class);
            service.getMetadata().setNamespace(request.get("namespace").text());
            return switch (request.get("operation").text()) {
                case "CREATE" -> PortServices.toCreate(service);
                case "UPDATE" -> PortServices.toUpdate(service);
                default -> null;
            };
        } catch (IllegalArgumentException invalid) {
            return null; // The API server refuses it, in better words.
        }
    }

    private void decide(Json request, PortRequest claim, Map<String, Object> response, List<String> warnings) {
        boolean dryRun = Boolean.TRUE.equals(request.get("dryRun").value());
        PortResult result = dryRun ? keeper.preview(claim) : keeper.claim(claim);
        count(dryRun ? "dry_run" : result.outcome().name().toLowerCase(Locale.ROOT));
        if (result.outcome() == Outcome.RESERVED) {
            response.put("allowed", false);
            response.put(
                    "status",
                    Map.of("code", 409, "reason", "Conflict", "message", String.join(" ", result.messages())));
            return;
        }
        result.messages().forEach(message -> warnings.add(dryRun ? "Dry run: " + message : message));
        Map<Integer, Integer> substitutes = new HashMap<>(result.substitutes());
        if (dryRun) {
            // The holder stays, so the dry run would fail where the real write succeeds. GitOps tools stop at that.
            result.moves().forEach(move -> {
                substitutes.put(move.from(), move.to());
                warnings.add("Dry run: the result shows nodePort %d in place of %d.".formatted(move.to(), move.from()));
            });
        }
        substitute(request.get("object"), substitutes, response);
    }

    private static void substitute(Json service, Map<Integer, Integer> substitutes, Map<String, Object> response) {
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
            response.put("patchType", "JSONPatch");
            response.put(
                    "patch",
                    Base64.getEncoder().encodeToString(Json.write(patch).getBytes(UTF_8)));
        }
    }

    private void count(String outcome) {
        meters.counter("emk.ports.claims", "outcome", outcome).increment();
    }
}
