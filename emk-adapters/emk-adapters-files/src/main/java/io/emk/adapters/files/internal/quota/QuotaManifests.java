package io.emk.adapters.files.internal.quota;

import com.fasterxml.jackson.databind.node.TextNode;
import io.emk.adapters.spec.internal.KubernetesNames;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.types.Resources;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a plan's targets as ResourceQuotas that {@code kubectl apply} takes. */
public final class QuotaManifests {
    private static final Pattern PLAIN_KEY = Pattern.compile("requests\\.[\\w./-]+");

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
        requireValidNamespaces(quotas);
        plan.evictions().forEach(it -> out.print("# " + it.toString().replaceAll("\\R|\\p{Cntrl}", " ") + "\n"));
        quotas.forEach(quota -> quota.tenant().namespaces().forEach(it -> write(it, quota.target(it), out)));
    }

    private static void write(String namespace, Resources target, PrintWriter out) {
        out.print("---\napiVersion: v1\nkind: ResourceQuota\nmetadata:\n  name: emk\n  namespace: ");
        out.print(namespace(namespace) + "\nspec:\n  hard:\n");
        target.toQuantities().forEach((resource, amount) -> {
            String key = Resources.quotaKey(resource);
            out.print("    " + (PLAIN_KEY.matcher(key).matches() ? key : quoted(key)) + ": " + quoted(amount) + "\n");
        });
    }

    // Unquoted, YAML 1.1 reads such names as 123 and no as a number and a boolean.
    private static String namespace(String name) {
        return name.length() > "false".length() && Character.isLetter(name.charAt(0)) ? name : quoted(name);
    }

    private static String quoted(String text) {
        return TextNode.valueOf(text).toString();
    }

    private static void requireValidNamespaces(List<TenantQuota> quotas) {

        for (TenantQuota quota : quotas) {
            String namespace = quota.tenant().namespace();
            if (!KubernetesNames.isNamespace(namespace)) {
                throw new IllegalArgumentException(
                        "Tenant '%s' has the namespace '%s', which Kubernetes refuses. State one of up to 63 lower-case letters, digits and hyphens."
                                .formatted(quota.id(), namespace));
            }
        }
    }
}
