package io.emk.adapters.operator.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.adapters.kubernetes.internal.Json;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One AdmissionReview: the API server's request, and the answer in the making. It allows the write unless it is denied. */
public final class Review {
    private final Json request;
    private final List<String> warnings = new ArrayList<>();
    private final Map<String, Object> response = new HashMap<>();

    private Review(Json request) {
        this.request = request;
    }

    /** Returns the reply to a body, once a webhook has had its say. Throws {@link IllegalArgumentException} if it is no AdmissionReview. */
    public static String answer(byte[] body, Consumer<Review> webhook) {
        Review review = new Review(Json.parse(body).get("request"));
        String uid = review.get("uid").text();
        if (uid.isEmpty()) {
            throw new IllegalArgumentException("The body has no request.uid. Send an AdmissionReview.");
        }
        review.response.putAll(Map.of("uid", uid, "allowed", true));
        webhook.accept(review);
        if (!review.warnings.isEmpty()) {
            review.response.put("warnings", review.warnings);
        }
        return Json.write(
                Map.of("apiVersion", "admission.k8s.io/v1", "kind", "AdmissionReview", "response", review.response));
    }

    /** Returns a part of the request. */
    public Json get(String... path) {
        return request.get(path);
    }

    /** Returns the object that is being written, with its namespace, which the request states apart. */
    public <T extends HasMetadata> T object(Class<T> kind) {
        T object = get("object").as(kind);
        object.getMetadata().setNamespace(get("namespace").text());
        return object;
    }

    /** Adds a line that kubectl prints. */
    public void warn(String warning) {
        warnings.add(warning);
    }

    /** Refuses the write with 409. */
    public void denyAsConflict(String message) {
        response.put("allowed", false);
        response.put("status", Map.of("code", 409, "reason", "Conflict", "message", message));
    }

    /** Changes the object by the operations of a JSON patch. */
    public void patch(List<?> operations) {
        response.put("patchType", "JSONPatch");
        response.put(
                "patch",
                Base64.getEncoder().encodeToString(Json.write(operations).getBytes(UTF_8)));
    }
}
