package io.emk.adapters.cli.operator;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --kubeconfig} option, as a mixin for each command that talks to a cluster. */
public final class ClusterOption {
    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "The cluster and credentials. Default: as kubectl finds them, or the pod's service account.")
    private @Nullable Path kubeconfig;

    /**
     * Returns a new client, which the caller closes.
     *
     * @throws IllegalArgumentException if the option names no usable kubeconfig
     */
    public KubernetesClient connect() {
        return builder().build();
    }

    KubernetesClientBuilder builder() {
        return kubeconfig == null ? new KubernetesClientBuilder() : builder(kubeconfig);
    }

    /**
     * Returns a new client for the current context of a kubeconfig, which the caller closes.
     *
     * @throws IllegalArgumentException if the file is missing, is no kubeconfig, or has no current context
     */
    public static KubernetesClient connect(Path kubeconfig) {
        return builder(kubeconfig).build();
    }

    static KubernetesClientBuilder builder(Path kubeconfig) {
        String wayOut = " Name a file with which kubectl works.";
        if (!Files.isReadable(kubeconfig) || Files.isDirectory(kubeconfig)) {
            throw new IllegalArgumentException("The kubeconfig %s cannot be read.".formatted(kubeconfig) + wayOut);
        }
        Config config;
        try {
            config = Config.fromKubeconfig(kubeconfig.toFile());
        } catch (RuntimeException e) {
            // The parser's message quotes the file, which holds credentials.
            throw new IllegalArgumentException("%s is no kubeconfig.".formatted(kubeconfig) + wayOut, e);
        }
        // Without a context fabric8 would fall back on the address of the cluster that it runs in.
        if (config.getCurrentContext() == null || config.getMasterUrl().contains("kubernetes.default.svc/")) {
            throw new IllegalArgumentException(
                    "The kubeconfig %s has no current context with a server.".formatted(kubeconfig) + wayOut);
        }
        return new KubernetesClientBuilder().withConfig(config);
    }
}
