package io.emk.model.policy.quota;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.quota.TenantQuota.QuotaReason;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Promises 3 and 4, over time, with the default settings and with or without the webhook. */
class ServiceRoomTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    static Stream<Boolean> webhook() {
        return Stream.of(false, true);
    }

    private static Cluster cluster(String capacity, boolean webhook) {
        Cluster cluster = new Cluster(capacity);
        cluster.settings.scoring(Scoring.DEFAULT);
        cluster.webhook = webhook;
        return cluster;
    }

    /** Eight each is prod's share by what was declared, though an hour of waiting has lifted the other's score. */
    @ParameterizedTest
    @CsvSource({"6, 10, false", "6, 10, true", "8, 0, false", "8, 0, true"})
    void aServiceComesBackWhole(int replicas, int priority, boolean webhook) {
        Cluster cluster = cluster("16", webhook).tenant("prod", prod -> prod.priority(priority));
        Workload prod = cluster.runs("prod", replicas, "1");
        Workload batch = cluster.wants("batch", 50, "1").asJob();
        cluster.run(Duration.ofHours(1));
        assertThat(batch.pods).hasSize(16 - replicas);

        prod.end(replicas);
        prod.paused = true;
        cluster.run(Duration.ofMinutes(5));
        prod.paused = false;
        assertThat(cluster.run(MINUTE).used("prod")).as("after a slow Recreate").isEqualTo(prod.pod.times(replicas));

        prod.replicas = 0;
        cluster.run(Duration.ofSeconds(110));
        assertThat(cluster.plan.tenant("prod").reasons().get(0).bound()).isEqualTo(QuotaReason.Bound.HOLD_DOWN);
        prod.replicas = replicas;
        assertThat(cluster.run(MINUTE).used("prod")).as("after scaling to zero").isEqualTo(prod.pod.times(replicas));
    }

    @ParameterizedTest
    @MethodSource("webhook")
    void heldRoomGoesToOthersOnceTheHoldDownHasPassed(boolean webhook) {
        Cluster cluster = cluster("16", webhook);
        Workload prod = cluster.runs("prod", 6, "1");
        Workload batch = cluster.wants("batch", 50, "1").asJob();
        cluster.run(MINUTE);
        prod.replicas = 4;
        cluster.run(MINUTE);
        prod.replicas = 0;
        cluster.run(Duration.ofSeconds(90));
        assertThat(batch.pods).as("each fall is held for its own two minutes").hasSize(12);
        assertThat(cluster.plan.replanAt()).hasValue(Instant.parse("2026-01-01T00:04:10Z"));
        cluster.run(MINUTE);
        assertThat(batch.pods).hasSize(16);
    }

    @ParameterizedTest
    @CsvSource({"true, 10", "false, 5"})
    void aMistakeEarnsItsTenantNoHeldRoom(boolean isJob, int othersUse) {
        Cluster cluster = cluster("10", false);
        Workload faulty = cluster.runs("faulty", 10, "1");
        faulty.batch = isJob;
        cluster.wants("other", 10, "1").asJob();
        cluster.run(MINUTE).frozen.add("faulty");
        cluster.run(MINUTE);

        faulty.replicas = 0;
        cluster.run(Duration.ofSeconds(20)).frozen.clear();

        assertThat(cluster.run(Duration.ofSeconds(30)).use("cpu")).isEqualTo("0 " + othersUse);
    }

    @Test
    void aFloorTakesHeldRoom() {
        Cluster cluster = cluster("10", false);
        Workload prod = cluster.runs("prod", 10, "1");
        cluster.run(MINUTE);
        prod.replicas = 0;
        cluster.run(Duration.ofSeconds(20))
                .tenant("owner", owner -> owner.min(Pool.amounts("4")))
                .wants("owner", 9, "1");
        assertThat(cluster.run(Duration.ofSeconds(30)).use("cpu")).isEqualTo("4 0");
    }

    @ParameterizedTest
    @MethodSource("webhook")
    void smallRollingUpdatesFinishOnAFullPool(boolean webhook) {
        Cluster cluster = cluster("16", webhook);
        List<Workload> services = List.of(
                cluster.runs("a", 2, "1").rolling(), cluster.runs("b", 2, "1").rolling());
        cluster.wants("batch", 50, "1");
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo("2 2 11");
        for (int update = 0; update < 2; update++) {
            services.forEach(service -> service.version++);
            assertThat(cluster.run(Duration.ofMinutes(2)).use("cpu")).isEqualTo("2 2 11");
            assertThat(services).noneMatch(Workload::isRolling);
            cluster.wants("batch", 1, "1");
        }
    }

    /** With a weight of 10, the other tenant leaves this one above its share. Its Job replaces each pod before the next plan. */
    @ParameterizedTest
    @CsvSource({
        "6, 1, false",
        "6, 1, true",
        "8, 1, false",
        "8, 1, true",
        "6, 10, false",
        "6, 10, true",
        "8, 10, false",
        "8, 10, true",
        "2, 10, false",
        "2, 10, true"
    })
    void roomIsSavedUpForAnUpdateThatFindsNoneFree(int cpus, int othersWeight, boolean webhook) {
        Cluster cluster = cluster("16", webhook).tenant("batch", batch -> batch.weight(othersWeight));
        Workload large = cluster.runs("prod", 1, "" + cpus).rolling();
        Workload jobs = cluster.runs("batch", 16 - cpus, "1").asJob();
        jobs.replicas = 500;
        String full = (16 - cpus) + " " + cpus;
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo(full);

        large.version++;
        for (int ended = 0; ended < cpus; ended++) {
            cluster.run(MINUTE);
            jobs.end(1);
            cluster.control(jobs);
        }

        // A small pod's room stays free for the next update.
        assertThat(cluster.run(Duration.ofMinutes(2)).use("cpu")).isEqualTo(cpus == 2 ? "12 2" : full);
        assertThat(large.isRolling()).isFalse();
    }

    @ParameterizedTest
    @MethodSource("webhook")
    void nothingIsSavedForAnUpdateThatServicesLeaveNoRoomForAndThePlanSaysSo(boolean webhook) {
        Cluster cluster = cluster("16", webhook);
        Workload large = cluster.runs("prod", 1, "6").rolling();
        Workload service = cluster.runs("service", 5, "1");
        Workload jobs = cluster.wants("batch", 500, "1").asJob();
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo("5 6 5");

        large.version++;
        cluster.run(MINUTE);
        jobs.end(5);
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo("5 6 5");
        assertThat(cluster.plan.warnings())
                .singleElement()
                .asString()
                .contains("a rolling update is stuck for 'prod'", "maxUnavailable");

        service.replicas = 4;
        cluster.run(Duration.ofMinutes(3));
        jobs.end(6);
        assertThat(cluster.run(Duration.ofMinutes(4)).use("cpu")).isEqualTo("6 6 4");
        assertThat(large.isRolling()).isFalse();
        assertThat(cluster.plan.warnings()).isEmpty();
    }

    @Test
    void anUpdateBorrowsTheReserveThoughItIsAboveItsShareOfOnlyOneResource() {
        Cluster cluster = cluster("cpu=8,memory=80Gi", false);
        Workload light = cluster.runs("a", 2, "cpu=1,memory=1Gi").rolling();
        Workload heavy = cluster.tenant("b", it -> it.weight(10)).runs("b", 5, "cpu=1,memory=1Gi");
        cluster.run(MINUTE);
        heavy.replicas = 50;
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo("2 5");

        light.version++;

        assertThat(cluster.run(Duration.ofMinutes(2)).use("cpu")).isEqualTo("2 5");
        assertThat(light.isRolling()).isFalse();
    }

    @Test
    void aRollingUpdateFinishesAtTheEdgeOfItsShare() {
        Cluster cluster = cluster("6", false);
        Workload prod = cluster.runs("prod", 3, "1").rolling();
        Workload batch = cluster.runs("batch", 3, "1").asJob();
        batch.replicas = 50;
        cluster.run(MINUTE);
        prod.version++;
        cluster.run(MINUTE);
        batch.end(1);
        cluster.control(batch);
        cluster.run(Duration.ofMinutes(2));
        assertThat(prod.isRolling()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"ATTRITION, false", "ATTRITION, true", "HOLD, true"})
    void aRollingUpdateFinishesAboveItsShareAndDoesNotGrow(QuotaSettings.Reclaim reclaim, boolean webhook) {
        Cluster cluster = cluster("8", webhook);
        cluster.settings.reclaim(reclaim);
        Workload light = cluster.runs("a", 2, "1").rolling();
        Workload jobs = cluster.tenant("b", heavy -> heavy.weight(10))
                .wants("b", 50, "1")
                .asJob();
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo("2 6");
        assertThat(cluster.plan.tenant("a").share().get("cpu")).isLessThan(2000);

        light.version++;
        cluster.run(MINUTE);
        jobs.end(1);

        assertThat(cluster.run(Duration.ofMinutes(2)).use("cpu")).isEqualTo("2 5");
        assertThat(light.isRolling()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"ATTRITION, false", "ATTRITION, true", "HOLD, false", "HOLD, true"})
    void anUpdateThatRemovesPodsFirstFinishesAboveItsShare(QuotaSettings.Reclaim reclaim, boolean webhook) {
        Cluster cluster = cluster("10", webhook);
        cluster.settings.reclaim(reclaim);
        Workload hog = cluster.runs("hog", 8, "1").rolling();
        cluster.wants("late", 50, "1").asJob();
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo("8 2");

        hog.version++;

        assertThat(cluster.run(Duration.ofMinutes(2)).use("cpu")).isEqualTo("8 2");
        assertThat(hog.isRolling()).isFalse();
    }

    @ParameterizedTest
    @MethodSource("webhook")
    void anUpdateWinsBackNoPodThatWasLostBeforeItOrAfterIt(boolean webhook) {
        Cluster cluster = cluster("10", webhook);
        Workload hog = cluster.runs("hog", 8, "1").rolling();
        cluster.wants("late", 50, "1").asJob();
        cluster.run(MINUTE);
        hog.version++;
        cluster.run(Duration.ofMinutes(2));

        hog.end(1);
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo("7 3");
        hog.version++;
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo("6 4");
    }

    @Test
    void roomForAnUpdateKeepsNoWorkloadFromItsOwnPods() {
        Cluster cluster = cluster("3", false);
        cluster.wants("a", 3, "1").rolling();
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo("3");
    }

    @ParameterizedTest
    @MethodSource("webhook")
    void aTenantAboveItsShareIsNotRefilledWhileAnotherIsBlocked(boolean webhook) {
        Cluster cluster = cluster("10", webhook);
        Workload hog = cluster.runs("hog", 10, "1");
        cluster.run(MINUTE).wants("late", 2, "1").rolling();
        for (String expected : List.of("9 1", "8 2")) {
            cluster.run(MINUTE);
            hog.end(1);
            cluster.control(hog);
            assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo(expected);
        }
    }

    /** With more than one stream the pod is larger than its share, so saving begins only after half an hour. */
    @ParameterizedTest
    @CsvSource({"1, 50, false", "1, 50, true", "2, 80, false", "2, 80, true"})
    void aLargePodRunsBesideSteadyStreamsOfSmallOnes(int streams, int withinMinutes, boolean webhook) {
        Cluster cluster = cluster("100", webhook);
        List<Workload> small = IntStream.range(0, streams)
                .mapToObj(i -> cluster.runs("small" + i, 100 / streams, "1").asJob())
                .toList();
        small.forEach(stream -> stream.replicas = 500);
        Workload large = cluster.run(MINUTE).wants("large", 1, "50").asJob();
        for (int minute = 0; minute < withinMinutes; minute++) {
            cluster.run(MINUTE);
            small.get(minute % streams).end(1);
            small.forEach(cluster::control);
        }
        cluster.run(MINUTE);
        assertThat(large.pods).hasSize(1);
    }

    @Test
    void nothingIsSavedForAPodThatServicesLeaveNoRoomFor() {
        Cluster cluster = cluster("100", false);
        Workload service = cluster.runs("service", 100, "1");
        cluster.wants("large", 1, "80").asJob();
        cluster.run(Duration.ofHours(1));
        service.end(10);
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo("0 100");
    }

    @Test
    void aLostNodeCutsNoFloor() {
        Cluster cluster = cluster("20", false).tenant("a", a -> a.min(Pool.amounts("6")));
        cluster.runs("a", 1, "1");
        Workload other = cluster.runs("b", 14, "1");
        cluster.run(MINUTE).capacity = Pool.amounts("15");
        cluster.run(MINUTE);
        assertThat(cluster.quotas).containsEntry("a", Pool.amounts("6")).containsEntry("b", Pool.amounts("9"));
        other.end(6);
        assertThat(cluster.run(MINUTE).use("cpu")).isEqualTo("1 9");
    }
}
