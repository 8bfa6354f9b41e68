package io.emk.adapters.cli.hosts;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.emk.adapters.spec.internal.text.KubernetesNames;
import io.emk.model.types.Quantities.ResourceUnit;
import io.emk.model.types.Resources;
import io.emk.model.types.host.LendingHours;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code emk hosts register}. */
@Command(
        name = "register",
        header = "Print the manifest that lends a machine.",
        description = "Pipe it to 'kubectl apply -f -'. Metal3 overwrites the machine's disk when it is used.",
        footer = {
            "  emk hosts register lab-07 --owner physics --mac 52:54:00:12:34:56 \\",
            "      --bmc redfish://192.0.2.7/redfish/v1/Systems/1 --bmc-secret lab-07-bmc \\",
            "      --hours 'Mon-Fri 19:00-07:00; Sat,Sun' --time-zone Europe/Kyiv"
        })
final class RegisterCommand implements Runnable {
    private static final String NAME_RULE = "Use lower-case letters, digits and hyphens";

    @Parameters(paramLabel = "NAME", description = "A name for the host.")
    private String name;

    @Option(names = "--owner", required = true, paramLabel = "NAME", description = "Who lends it.")
    private String owner;

    @Option(
            names = "--mac",
            required = true,
            paramLabel = "ADDRESS",
            description = "The MAC address that it boots from.")
    private String mac;

    @Option(
            names = "--bmc",
            required = true,
            paramLabel = "URL",
            description = "The address of its BMC, as Metal3 takes it.")
    private String bmc;

    @Option(
            names = "--bmc-secret",
            paramLabel = "NAME",
            description = "The Secret, beside the host, with the BMC's username and password. Default: NAME-bmc.")
    private @Nullable String secret;

    @Option(names = "--hours", paramLabel = "WINDOWS", description = "When it is lent. Default: always.")
    private String hours = "always";

    @Option(names = "--time-zone", paramLabel = "ZONE", description = "The zone of those hours.")
    private @Nullable String zone;

    @Option(
            names = "--resources",
            paramLabel = "AMOUNTS",
            description = "What Metal3's inspection does not find, such as nvidia.com/gpu=1.")
    private Resources resources = Resources.NONE;

    @Option(names = "--label", paramLabel = "KEY=VALUE", description = "A label for a pool's hostSelector. Repeatable.")
    private Map<String, String> labels = new LinkedHashMap<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "The namespace of the MachineDeployment. Default: metal3.")
    private String namespace = "metal3";

    @Mixin
    private Console console;

    @Spec
    private CommandSpec command;

    @Override
    public void run() {
        HostsCommand.requireOptionsAfter(command);
        require("The host's name", name, KubernetesNames::isObjectName, NAME_RULE);
        require("--namespace", namespace, KubernetesNames::isNamespace, NAME_RULE);
        require(
                "--mac",
                mac,
                it -> it.matches("\\p{XDigit}{2}([:-]\\p{XDigit}{2}){5}"),
                "Write it like 52:54:00:12:34:56");
        require(
                "--owner",
                owner,
                it -> it.matches("\\P{Cc}*[^\\s\\p{Cc}]\\P{Cc}*"),
                "Name a person or a group, on one line");
        labels.forEach(RegisterCommand::checkLabel);
        String credentials = secret == null ? name + "-bmc" : secret;
        // Neither value is repeated, since a mistaken one may be a password.
        if (!KubernetesNames.isObjectName(credentials)) {
            throw new IllegalArgumentException(
                    "--bmc-secret is no name of a Secret. Give the name, never the password.");
        }
        if (bmc.contains("@") || !bmc.matches("\\S+")) {
            throw new IllegalArgumentException("--bmc holds credentials or is no address. Write it like "
                    + "ipmi://192.0.2.7, and keep the username and password in the Secret.");
        }
        warnOfBareBytes();
        console.out().print(new KubernetesSerialization().asYaml(manifest(credentials)));
        console.note("Put the BMC's credentials in the files username and password, with no line end, and run:");
        console.note("  kubectl create secret generic %s -n %s --from-file=username --from-file=password"
                .formatted(credentials, namespace));
        console.note("Metal3 overwrites the disk of a host that it provisions.");
    }

    private void warnOfBareBytes() {
        for (String resource : resources.names()) {
            long amount = resources.get(resource);
            if (ResourceUnit.of(resource) == ResourceUnit.BYTES && amount > 0 && amount < ResourceUnit.BYTES.step()) {
                console.warn("--resources gives %s as %d bytes. If you meant more, write %2$dMi or %2$dGi."
                        .formatted(resource, amount));
            }
        }
    }

    private GenericKubernetesResource manifest(String credentials) {
        Map<String, Object> spec = new TreeMap<>();
        spec.put("online", true);
        spec.put("bootMACAddress", mac.replace('-', ':').toLowerCase(Locale.ROOT));
        spec.put("bmc", new TreeMap<>(Map.of("address", bmc, "credentialsName", credentials)));
        return new GenericKubernetesResourceBuilder()
                .withApiVersion(BareMetalHost.KIND.getGroup() + "/" + BareMetalHost.KIND.getVersion())
                .withKind(BareMetalHost.KIND.getKind())
                .withNewMetadata()
                .withName(name)
                .withNamespace(namespace)
                .withLabels(labels)
                .withAnnotations(annotations())
                .endMetadata()
                .addToAdditionalProperties("spec", spec)
                .build();
    }

    private Map<String, String> annotations() {
        Map<String, String> annotations = new TreeMap<>(Map.of(BareMetalHost.OWNER, owner.strip()));
        LendingHours lent = LendingHours.parse(hours, zone);
        if (!lent.isAlways()) {
            annotations.put(BareMetalHost.LENDING_HOURS, lent.text());
            annotations.put(BareMetalHost.TIME_ZONE, lent.zone().getId());
        }
        if (!resources.isEmpty()) {
            annotations.put(BareMetalHost.RESOURCES, resources.toString());
        }
        return annotations;
    }

    private static void checkLabel(String key, String value) {
        String rule = "Use letters, digits, hyphens, dots and underscores";
        require("A label's key", key, KubernetesNames::isLabelKey, rule);
        require("The label " + key, value, KubernetesNames::isLabelValue, rule);
        if (key.equals(BareMetalHost.CHOSEN_FOR)) {
            throw new IllegalArgumentException("The label %s is the operator's to set. Leave it out.".formatted(key));
        }
    }

    private static void require(String subject, String value, Predicate<String> isValid, String wayOut) {
        if (!isValid.test(value)) {
            throw new IllegalArgumentException("%s is '%s'. %s.".formatted(subject, value, wayOut));
        }
    }
}
