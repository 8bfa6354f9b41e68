package io.emk.bench.topsis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

class BaselinesTest {
    @ParameterizedTest
    @EnumSource
    void everyBaselineGivesOurScores(Data data) {
        Problem problem = new Problem(1000, 10, data);
        double[] ours = problem.topsis().build().score(problem.columns);

        assertThat(TextbookTopsis.score(problem.rows(), problem.weights, Problem::isCost))
                .containsExactly(ours, within(1e-12));
        assertThat(new EjmlTopsis(problem.rows(), problem.weights).score()).containsExactly(ours, within(1e-12));
        assertThat(new CommonsMathTopsis(problem.rows(), problem.weights).score())
                .containsExactly(ours, within(1e-12));
    }

    @Test
    void aWrongBaselineIsNotTimed() {
        assertThatIllegalStateException()
                .isThrownBy(() -> new Problem(100, 7, Data.UNIFORM).requireSameScores(new double[100]));
    }

    @ParameterizedTest
    @EnumSource
    void theTimedHistoriesGetRightAnswers(Data data) {
        DynamicBenchmark benchmark = new DynamicBenchmark();
        benchmark.rows = 500;
        benchmark.data = data;
        benchmark.setUp();
        benchmark.matrix.setSelfCheck(true);

        for (int step = 0; step < 300; step++) {
            assertThat(step % 100 == 99 ? benchmark.worst() : step % 3 == 0 ? benchmark.update() : benchmark.place())
                    .startsWith("tenant-");
        }
    }

    @Test
    void ofTheScoringBenchmarksOnlyTheVectorKernelGetsTheVectorApi() {
        OutputFormat silent = OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT);

        assertThat(BenchmarkList.defaultList().find(silent, List.of("ScoringBenchmark"), List.of()))
                .filteredOn(
                        entry -> !entry.getJvmArgsPrepend().orElse(List.of()).isEmpty())
                .extracting(BenchmarkListEntry::getUsername)
                .containsExactly(ScoringBenchmark.class.getName() + ".vector");
    }
}
