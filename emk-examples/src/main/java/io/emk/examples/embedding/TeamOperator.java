package io.emk.examples.embedding;

import io.emk.adapters.kubernetes.quota.QuotaKeeper;
import io.emk.adapters.kubernetes.quota.QuotaPool;
import io.emk.adapters.spec.Mode;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.io.File;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Enforces fair quotas for a {@code Team} resource of your own, with none of EMK's CRDs. */
final class TeamOperator {
    private TeamOperator() {}

    /** Each team has the namespace of its name. */
    @Group("example.org")
    @Version("v1")
    public static final class Team extends CustomResource<TeamSpec, Void> {}

    public record TeamSpec(int weight, int cpus) {}

    static QuotaPool pool(List<Team> teams) {
        List<Tenant> tenants = teams.stream()
                .map(team -> Tenant.builder(team.getMetadata().getName())
                        .namespace(team.getMetadata().getName())
                        .weight(team.getSpec().weight())
                        .requests(Resources.parse("cpu=" + team.getSpec().cpus()))
                        .build())
                .toList();
        return QuotaPool.builder("teams")
                .mode(Mode.ENFORCE)
                .capacity(Resources.parse("cpu=12"))
                .tenants(tenants)
                .build();
    }

    static void keepQuotas(KubernetesClient client, SharedIndexInformer<Team> teams, Semaphore due)
            throws InterruptedException {
        try (QuotaKeeper keeper = QuotaKeeper.builder(client)
                .quotaName("team")
                .fieldManager("team-operator")
                .namespace("team-system")
                .build()) {
            keeper.onDue(pool -> due.release());
            while (true) {
                due.acquire();
                TimeUnit.MILLISECONDS.sleep(500); // so that a burst of changes makes one cycle
                due.drainPermits();
                try {
                    QuotaPool pool = pool(teams.getStore().list());
                    System.out.println(keeper.cycle(pool).plan());
                } catch (KubernetesClientException e) {
                    System.err.println("The keeper will ask again: " + e.getMessage());
                }
            }
        }
    }

    /** Runs until the process is stopped. The one argument is a kubeconfig. */
    public static void main(String[] args) throws InterruptedException {
        Config config = Config.fromKubeconfig(new File(args[0]));
        Semaphore due = new Semaphore(1);
        try (KubernetesClient client =
                        new KubernetesClientBuilder().withConfig(config).build();
                SharedIndexInformer<Team> teams = client.resources(Team.class).inform(onAnyChange(due::release))) {
            keepQuotas(client, teams, due);
        }
    }

    private static ResourceEventHandler<Team> onAnyChange(Runnable action) {
        return new ResourceEventHandler<>() {
            @Override
            public void onAdd(Team team) {
                action.run();
            }

            @Override
            public void onUpdate(Team before, Team team) {
                action.run();
            }

            @Override
            public void onDelete(Team team, boolean stateUnknown) {
                action.run();
            }
        };
    }
}
