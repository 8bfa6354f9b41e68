package io.emk.adapters.operator.ports;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.adapters.kubernetes.ports.PortKeeper;
import io.emk.adapters.kubernetes.ports.PortResult;
import io.emk.model.policy.ports.PortPlan.Outcome;
import io.emk.model.policy.ports.PortRequest;
import io.fabric8.kubernetes.api.model.Service;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers an AdmissionReview. Whatever goes wrong, the write is let through to the API server's own allocator. */
final class PortAdmission {
    private static final Logger LOG = LoggerFactory.getLogger(PortAdmission.class);
    private static final ObjectMapper JSON = new ObjectMapper();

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
        JsonNode request = parse(body);
        ObjectNode review =
                JSON.createObjectNode().put("apiVersion", "admission.k8s.io/v1").put("kind", "AdmissionReview");
        ObjectNode response = review.putObject("response")
                .put("uid", request.path("uid").asText())
                .put("allowed", true);
        PortRequest claim = toClaim(request);
        if (claim != null) {
            String namespace = claim.service().namespace();
            try {
                if (inFlight.merge(namespace, 1, Integer::sum) > MOST_CLAIMS_OF_A_NAMESPACE) {
                    count("overloaded");
                    warn(response, "Too many claims on node ports are waiting, so nothing was moved. Try again.");
                } else {
                    decide(request, claim, response);
                }
            } catch (RuntimeException e) {
                LOG.error("The claim '{}' failed: {}", claim, e.getMessage());
                count("failed");
                // Not the cause, which could name another group's Services.
                warn(response, "EMK could not check the node ports. The operator's log says why.");
            } finally {
                inFlight.computeIfPresent(namespace, (unused, count) -> count == 1 ? null : count - 1);
            }
        }
        return review.toString();
    }

    private static JsonNode parse(byte[] body) {
        try {
            JsonNode request = JSON.readTree(body).path("request");
            if (request.path("uid").isTextual()) {
                return request;
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("The body is not JSON. Send an AdmissionReview.", e);
        }
        throw new IllegalArgumentException("The body has no request.uid. Send an AdmissionReview.");
    }

    private static @Nullable PortRequest toClaim(JsonNode request) {
        // Our own move, made while the claim that it serves is waiting for this answer.
        boolean ours = request.at("/options/fieldManager").asText().equals(PortServices.FIELD_MANAGER);
        if (ours
                || !request.at("/kind/kind").asText().equals("Service")
                || !request.at("/object/metadata").isObject()) {
            return null;
        }
        try {
            Service service = JSON.convertValue(request.get("object"), Service.class);
            service.getMetadata().setNamespace(request.path("namespace").asText());
            return switch (request.path("operation").asText()) {
                case "CREATE" -> PortServices.toCreate(service);
                case "UPDATE" -> PortServices.toUpdate(service);
                default -> null;
            };
        } catch (IllegalArgumentException invalid) {
            return null; // The API server refuses it, in better words.
        }
    }

    private void decide(JsonNode request, PortRequest claim, ObjectNode response) {
        boolean dryRun = request.path("dryRun").asBoolean();
        PortResult result = dryRun ? keeper.preview(claim) : keeper.claim(claim);
        count(dryRun ? "dry_run" : result.outcome().name().toLowerCase(Locale.ROOT));
        if (result.outcome() == Outcome.RESERVED) {
            response.put("allowed", false)
                    .putObject("status")
                    .put("code", 409)
                    .put("reason", "Conflict")
                    .put("message", String.join(" ", result.messages()));
            return;
        }
        result.messages().forEach(message -> warn(response, dryRun ? "Dry run: " + message : message));
        Map<Integer, Integer> substitutes = new HashMap<>(result.substitutes());
        if (dryRun) {
            // The holder stays, so the dry run would fail where the real write succeeds. GitOps tools stop at that.
            result.moves().forEach(move -> {
                substitutes.put(move.from(), move.to());
                warn(
                        response,
                        "Dry run: the result shows nodePort %d in place of %d.".formatted(move.to(), move.from()));
            });
        }
        substitute(request.get("object"), substitutes, response);
    }

    private static void substitute(JsonNode service, Map<Integer, Integer> substitutes, ObjectNode response) {
        ArrayNode patch = JSON.createArrayNode();
        int entries = service.at("/spec/ports").size();
        for (int i = 0; i <= entries; i++) {
            String path = i < entries ? "/spec/ports/" + i + "/nodePort" : "/spec/healthCheckNodePort";
            Integer substitute = substitutes.get(service.at(path).asInt());
            if (substitute != null) {
                patch.addObject().put("op", "replace").put("path", path).put("value", substitute);
            }
        }
        if (!patch.isEmpty()) {
            response.put("patchType", "JSONPatch")
                    .put(
                            "patch",
                            Base64.getEncoder().encodeToString(patch.toString().getBytes(UTF_8)));
        }
    }

    private static void warn(ObjectNode response, String message) {
        response.withArrayProperty("warnings").add(message);
    }

    private void count(String outcome) {
        meters.counter("emk.ports.claims", "outcome", outcome).increment();
    }
}
