package io.emk.bench.operator;

import static io.emk.bench.operator.StudyCluster.await;
import static io.emk.bench.operator.StudyOperator.print;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * {@code emk-bench/run operator-idle JAR}: how long a cycle takes in which nothing has changed, beside that of another build's
 * {@code emk.jar}, such as the last release's. Side by side, each brings 2,000 tenants to rest on a {@link StandInServer} of its
 * own, warms up for 30 s, and is then timed for 20 s by its own {@code emk_quota_cycle_seconds}.
 */
public final class OperatorIdleStudy {
    private static final int TENANTS = 2000;
    private static final Duration WARM_UP = Duration.ofSeconds(30);
    private static final Duration TIMED = Duration.ofSeconds(20);
    private static final int TARGET_RATIO = 20;

    // This build adds its 500 ms of gathering changes to each pause. At one pace, both are equally warm.
    private static final String OWN_PERIOD = "--quotas-period=10ms";
    private static final String OTHER_PERIOD = "--quotas-period=450ms";

    private OperatorIdleStudy() {}

    /** Prints the figures, and exits with 1 if the target is missed. */
    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length != 1 || !Files.isRegularFile(Path.of(args[0]))) {
            System.err.println("Name the emk.jar to compare with: emk-bench/run operator-idle JAR");
            System.exit(2);
        }
        double ratio;
        try (StandInServer first = server();
                StandInServer second = server();
                StudyOperator other = new StudyOperator(args[0], first.dir, first.kubeconfig, 512, OTHER_PERIOD);
                StudyOperator own = StudyOperator.start(second.dir, second.kubeconfig, 512, OWN_PERIOD)) {
            await(
                    "the statuses",
                    100,
                    () -> other.isAlive()
                            && own.isAlive()
                            && Math.min(first.statusCount(), second.statusCount()) > TENANTS);
            Thread.sleep(WARM_UP.toMillis());
            Map<String, Double> otherBefore = other.meters();
            Map<String, Double> ownBefore = own.meters();
            Thread.sleep(TIMED.toMillis());
            double ownMillis = millisOfACycle("This build", ownBefore, own.meters());
            ratio = millisOfACycle("The other build", otherBefore, other.meters()) / ownMillis;
        }
        print("Ratio", "%.1f (target: at least %d)", ratio, TARGET_RATIO);
        System.exit(ratio >= TARGET_RATIO ? 0 : 1);
    }

    private static StandInServer server() throws IOException {
        Population population = new Population(TENANTS);
        Population.Item pool =
                population.pool("'capacity':{'cpu':'%d','memory':'%dGi'}".formatted(5 * TENANTS, 20 * TENANTS));
        return new StandInServer(Stream.of(Stream.of(pool), population.namespaces(), population.tenantResources())
                .flatMap(it -> it));
    }

    private static double millisOfACycle(String build, Map<String, Double> before, Map<String, Double> after) {
        ToDoubleFunction<String> growth = name -> after.getOrDefault(name, 0.0) - before.getOrDefault(name, 0.0);
        if (growth.applyAsDouble("emk_quota_writes_total") + growth.applyAsDouble("emk_status_writes_total") > 0) {
            throw new IllegalStateException("The cycles were not idle: the operator wrote in them.");
        }
        double cycles = growth.applyAsDouble("emk_quota_cycle_seconds_count");
        double millis = 1000 * growth.applyAsDouble("emk_quota_cycle_seconds_sum") / cycles;
        print(build, "%.1f ms in the mean of %.0f idle cycles", millis, cycles);
        return millis;
    }
}
