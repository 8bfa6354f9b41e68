package io.emk.adapters.files.internal.quota;

import com.fasterxml.jackson.databind.node.TextNode;
import io.emk.adapters.spec.internal.text.KubernetesNames;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.types.Resources;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a plan's targets as ResourceQuotas that {@code kubectl apply} takes. */
public final class QuotaManifests {
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z][-\\w./]*|\\d+[KMGTPE]i");

    private QuotaManifests() {}

    /**
     * Writes one YAML document, a quota named {@code emk}, for each namespace. Evictions are comments, so that applying the
     * file evicts nothing.
     *
     * @throws IllegalArgumentException before writing anything, if a namespace is invalid
     */
    public static void write(QuotaPlan plan, PrintWriter out) {
        List<TenantQuota> quotas =
                plan.tenants().stream().filter(quota -> !quota.isGroup()).toList();
        quotas.forEach(QuotaManifests::requireValidNamespace);
        plan.evictions().forEach(it -> out.print("# " + it.toString().replaceAll("\\R|\\p{Cntrl}", " ") + "\n"));
        quotas.forEach(quota -> quota.tenant().namespaces().forEach(it -> write(it, quota.target(it), out)));
    }

    private static void write(String namespace, Resources target, PrintWriter out) {
        out.print("---\napiVersion: v1\nkind: ResourceQuota\nmetadata:\n  name: emk\n  namespace: ");
        out.print(yamlText(namespace) + "\nspec:\n  hard:\n");
        target.toQuantities()
                .forEach((resource, amount) ->
                        out.print("    " + yamlText(Resources.quotaKey(resource)) + ": \"" + amount + "\"\n"));
    }

    /** Quotes what kubectl, which reads YAML 1.1, would take for a number or a boolean, such as {@code 123} and {@code no}. */
    public static String yamlText(String value) {
        return PLAIN.matcher(value).matches() ? value : TextNode.valueOf(value).toString();
    }

    private static void requireValidNamespace(TenantQuota quota) {
        String namespace = quota.tenant().namespace();
        if (!KubernetesNames.isNamespace(namespace)) {
            throw new IllegalArgumentException(
                    "Tenant '%s' has the namespace '%s', which Kubernetes refuses. State one of up to 63 lower-case letters, digits and hyphens."
                            .formatted(quota.id(), namespace));
        }
    }
}
