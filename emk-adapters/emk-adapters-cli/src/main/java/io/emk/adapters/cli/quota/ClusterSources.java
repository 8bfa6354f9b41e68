package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.operator.ClusterOption;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.quota.TenantPool;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments by which {@code emk import} and {@code emk check} are given a cluster. They only read it. */
final class ClusterSources {
    @Parameters(
            paramLabel = "FILE",
            arity = "0..*",
            description = "Manifests, such as 'kubectl get -o yaml' prints, or - for standard input. They replace"
                    + " the cluster's objects of the same names.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--kubeconfig", paramLabel = "FILE", description = "The cluster to read.")
    @Nullable
    Path kubeconfig;

    @Option(
            names = "--namespace",
            paramLabel = "NAME",
            defaultValue = TenantPool.OPERATOR_NAMESPACE,
            description = "Where the operator is, or will be, installed. Default: ${DEFAULT-VALUE}.")
    String operatorNamespace;

    /** Lists these kinds from the cluster, if one is named, and then reads the files. */
    SavedPools read(List<Class<? extends HasMetadata>> kinds, Console console) throws IOException {
        if (kubeconfig == null && files.isEmpty()) {
            throw new IllegalArgumentException("No cluster is given. Pass --kubeconfig, or files of its manifests.");
        }
        SavedPools saved = new SavedPools();
        if (kubeconfig != null) {
            try (KubernetesClient client = ClusterOption.connect(kubeconfig)) {
                for (Class<? extends HasMetadata> kind : kinds) {
                    saved.cluster.list(client, kind);
                }
            }
        }
        for (Path file : files) {
            Input input = console.read(file);
            if (input.text().isBlank()) {
                throw input.error(0, "This is empty. Check the command that wrote it.");
            }
            saved.read(input);
        }
        return saved;
    }
}
