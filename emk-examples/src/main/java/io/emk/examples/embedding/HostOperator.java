package io.emk.examples.embedding;

import io.emk.adapters.operator.quota.QuotaReconciler;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.javaoperatorsdk.operator.Operator;
import java.io.File;

/** Adds EMK's quotas to a Java Operator SDK operator of your own. The one argument is a kubeconfig. */
public final class HostOperator {
    private HostOperator() {}

    /** Runs until the process is stopped. */
    public static void main(String[] args) throws InterruptedException {
        Config config = Config.fromKubeconfig(new File(args[0]));
        KubernetesClient client =
                new KubernetesClientBuilder().withConfig(config).build();
        Operator operator = new Operator(settings -> settings.withKubernetesClient(client));

        // Register your own reconcilers as before. EMK is this one line more.
        operator.register(QuotaReconciler.builder(client).build());

        operator.start();
        Thread.currentThread().join();
    }
}
