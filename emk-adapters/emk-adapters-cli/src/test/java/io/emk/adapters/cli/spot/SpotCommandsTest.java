package io.emk.adapters.cli.spot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpotCommandsTest {
    private static final Path PRICES = EmkRun.sample("spot-prices.csv");
    private static final String TWO_TYPES = "InstanceType,Zone,SpotPrice\nsmall,a,0.03\nbig,a,0.10\n";

    @Test
    void theReplayComparesThePoliciesAndDrawsThem(@TempDir Path folder) {
        Path page = folder.resolve("spot.html");

        JsonNode policies = EmkRun.of(
                        "replay",
                        "spot",
                        PRICES,
                        "--on-demand",
                        "0.20",
                        "--start-up",
                        "5m",
                        "--availability",
                        EmkRun.sample("zone-a_availability.json"),
                        "--report",
                        page,
                        "-o",
                        "json")
                .json()
                .get("policies");

        assertThat(policies.findValuesAsText("name"))
                .containsExactly(
                        "on-demand",
                        "reserved",
                        "reserved-convertible",
                        "always-spot",
                        "paper",
                        "emk",
                        "hindsight",
                        "emk-no-notices");
        assertThat(policies.at("/4/lateJobs").asLong()).isPositive();
        assertThat(policies.at("/5/lateJobs").asLong()).isZero();
        assertThat(policies.at("/5/relativeCost").asDouble())
                .isBetween(policies.at("/6/relativeCost").asDouble(), 0.5);
        assertThat(page).content().contains("Spot price", "Backlog", "Instances under emk", "Daily saving");
    }

    @Test
    void pricesAreRankedPerReplica() {
        JsonNode offerings = EmkRun.withInput(
                        TWO_TYPES,
                        "prices",
                        "-",
                        "--on-demand",
                        "small=0.04,big=0.40",
                        "--replicas-per-instance",
                        "big=4",
                        "-o",
                        "json")
                .json()
                .get("offerings");

        assertThat(offerings.findValuesAsText("instanceType")).containsExactly("big", "small");
        assertThat(offerings.findValuesAsText("verdict")).containsExactly("cheap", "dear");
    }

    @Test
    void withNoOnDemandPriceNothingIsCheap() {
        EmkRun run = EmkRun.of("prices", PRICES);

        assertThat(run.out()).contains("zone-a", "unknown").doesNotContain("cheap");
        assertThat(run.err()).contains("--on-demand");
    }

    @Test
    void aDecimalCommaDoesNotSplitAnOnDemandPrice() {
        assertThat(EmkRun.of("prices", PRICES, "--on-demand", "0,20", "-o", "json")
                        .json()
                        .findValuesAsText("onDemandPrice"))
                .containsOnly("0.2");
        assertThat(EmkRun.withInput(TWO_TYPES, "prices", "-", "--on-demand", "small=0,04,big=0,40", "-o", "json")
                        .json()
                        .findValuesAsText("onDemandPrice"))
                .containsExactly("0.04", "0.4");
    }

    @Test
    void aPriceInAnotherCurrencyIsRefused() {
        EmkRun.of("prices", PRICES, "--on-demand", "€0.20").assertRefused("--on-demand", "US dollars");
    }

    @Test
    void aTraceMustBeOneAndBeNamedAfterAZone(@TempDir Path folder) throws IOException {
        Path misnamed = Files.copy(EmkRun.sample("zone-a_availability.json"), folder.resolve("trace.json"));

        EmkRun.of("replay", "spot", PRICES, "--on-demand", "1", "--availability", PRICES)
                .assertRefused("no availability trace");
        EmkRun.of("replay", "spot", PRICES, "--on-demand", "1", "--availability", misnamed)
                .assertRefused("Rename the file like zone-a_trace.json");
    }

    @Test
    void badUsageIsRefusedWithAWayOut() {
        EmkRun.of("replay", "spot", PRICES).assertRefused("--on-demand 0.096");
        EmkRun.of("replay", "spot", PRICES, "--on-demand", "0").assertRefused("is 0 in --on-demand");
        EmkRun.of("replay", "spot", PRICES, "--on-demand", "1", "--cheap-ratio", "65")
                .assertRefused("0.65");
        EmkRun.of("replay", "spot", PRICES, "--on-demand", "1", "--instance-type", "x")
                .assertRefused("worker.large");
        EmkRun.withInput(TWO_TYPES, "replay", "spot", "-", "--on-demand", "1").assertRefused("--instance-type");
        EmkRun.withInput(TWO_TYPES, "replay", "spot", "-", "--on-demand", "1", "--instance-type", "big")
                .assertRefused("less than one cycle");
        EmkRun.withInput(TWO_TYPES, "prices", "-", "--on-demand", "1").assertRefused("big=1");
    }
}
