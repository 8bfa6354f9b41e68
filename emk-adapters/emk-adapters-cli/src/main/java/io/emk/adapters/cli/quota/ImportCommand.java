package io.emk.adapters.cli.quota;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.cli.cluster.SavedCluster;
import io.emk.adapters.cli.console.Console;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.spec.internal.text.KubernetesNames;
import io.emk.adapters.spec.internal.text.Value;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code emk import}. */
@Command(
        name = "import",
        header = "Write a pool for the Namespaces and ResourceQuotas that a cluster has.",
        description = "Changes nothing. The pool is in Recommend, and comments say how each quota was read.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  emk import --kubeconfig ~/.kube/config > pool.yaml",
            "  emk import samples/cluster.yaml --group-by team"
        })
public final class ImportCommand implements Callable<Integer> {
    private enum Format {
        YAML,
        JSON
    }

    @Mixin
    private ClusterSources sources;

    @Option(
            names = "--group-by",
            paramLabel = "LABEL",
            description = "Namespaces with one value of this label are one tenant.")
    private @Nullable String groupBy;

    @Option(
            names = "--pool",
            paramLabel = "NAME",
            defaultValue = "main",
            description = "The pool's name. Default: ${DEFAULT-VALUE}.")
    private String name;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "yaml (the default), or json for a List.")
    private Format format = Format.YAML;

    @Mixin
    private Console console;

    @Override
    public Integer call() throws IOException {
        if (!KubernetesNames.isNamespace(name)) {
            throw Value.ofOption("--pool", name)
                    .refuse("Kubernetes takes no such name. Use lower-case letters, digits and hyphens");
        }
        SavedCluster cluster = sources.read(List.of(Namespace.class, ResourceQuota.class), console).cluster;
        cluster.assumeInhabitedNamespaces();
        String yaml = new ImportedPool(cluster, name, groupBy, sources.operatorNamespace).yaml();
        if (format == Format.YAML) {
            yaml.lines().forEach(console::println);
            return 0;
        }
        yaml.lines().filter(it -> it.startsWith("# ")).forEach(it -> console.note(it.substring("# ".length())));
        ObjectNode list = Console.json().put("apiVersion", "v1").put("kind", "List");
        Documents.read(Input.of("pool.yaml", yaml))
                .forEach(it -> list.withArrayProperty("items").add(it.json()));
        console.printJson(list);
        return 0;
    }
}
