package io.emk.bench.operator;

import static io.emk.bench.operator.StudyOperator.print;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * {@code emk-bench/run operator-idle JAR}: how long a cycle takes in which nothing has changed, beside that of another build's
 * {@code emk.jar}, such as the last release's. Each in turn brings 2,000 tenants to rest on a {@link StandInServer}, warms up
 * for as many cycles as are then timed, and is timed by its own {@code emk_quota_cycle_seconds}.
 */
public final class OperatorIdleStudy {
    private static final int TENANTS = 2000;
    private static final int CYCLES = 50;
    private static final int TARGET_RATIO = 20;
    private static final String PERIOD = "--quotas-period=100ms";

    private OperatorIdleStudy() {}

    /** Prints the figures, and exits with 1 if the target is missed. */
    public static void main(String[] args) throws IOException {
        if (args.length != 1 || !Files.isRegularFile(Path.of(args[0]))) {
            System.err.println("Name the emk.jar to compare with: emk-bench/run operator-idle JAR");
            System.exit(2);
        }
        double other = millisOfACycle(args[0]);
        double own = millisOfACycle(System.getProperty("java.class.path"));
        print(
                "An idle cycle of " + TENANTS + " tenants",
                "%.1f ms against %.1f ms, %.1f times less (target: %d)",
                own,
                other,
                other / own,
                TARGET_RATIO);
        System.exit(other / own >= TARGET_RATIO ? 0 : 1);
    }

    private static double millisOfACycle(String classPath) throws IOException {
        Population population = new Population(TENANTS);
        Population.Item pool =
                population.pool("'capacity':{'cpu':'%d','memory':'%dGi'}".formatted(5 * TENANTS, 20 * TENANTS));
        try (StandInServer server = new StandInServer(
                        Stream.of(Stream.of(pool), population.namespaces(), population.tenantResources())
                                .flatMap(it -> it));
                StudyOperator operator = new StudyOperator(classPath, server.dir, server.kubeconfig, 512, PERIOD)) {
            StudyCluster.await("the statuses", 100, () -> operator.isAlive() && server.statusCount() > TENANTS);
            Map<String, Double> before = afterCycles(operator);
            Map<String, Double> after = afterCycles(operator);
            ToDoubleFunction<String> growth = name -> after.getOrDefault(name, 0.0) - before.getOrDefault(name, 0.0);
            if (growth.applyAsDouble("emk_quota_writes_total") + growth.applyAsDouble("emk_status_writes_total") > 0) {
                throw new IllegalStateException("The cycles were not idle: the operator wrote in them.");
            }
            return 1000
                    * growth.applyAsDouble("emk_quota_cycle_seconds_sum")
                    / growth.applyAsDouble("emk_quota_cycle_seconds_count");
        }
    }

    /** Scrapes are seldom, since each takes more processor time than many cycles. */
    private static Map<String, Double> afterCycles(StudyOperator operator) {
        double goal = operator.meter("emk_quota_cycle_seconds_count") + CYCLES;
        StudyCluster.await("idle cycles", 3000, () -> operator.meter("emk_quota_cycle_seconds_count") >= goal);
        return operator.meters();
    }
}
