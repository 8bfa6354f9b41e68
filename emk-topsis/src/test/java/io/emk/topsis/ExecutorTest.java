package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.emk.topsis.Matrices.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

class ExecutorTest {
    private static final double[][] COLUMNS =
            Matrices.columns(List.of(Shape.UNIFORM, Shape.SIGNED), 2 * Scorer.STRIPE + 5, new SplittableRandom(8));
    private static final double[] ALONE = criteria().build().score(COLUMNS);

    private static Topsis.Builder criteria() {
        return Topsis.builder().maximise("a", 1).minimise("b", 2);
    }

    private static void assertSameBitsWith(Executor executor) {
        assertThat(Arrays.mismatch(criteria().executor(executor, 3).build().score(COLUMNS), ALONE))
                .isEqualTo(-1);
    }

    @Test
    void threadsChangeNoBit() {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        try {
            assertSameBitsWith(pool);
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void anExecutorThatNeverRunsOrRefusesCostsOnlySpeed() {
        List<Runnable> queued = new ArrayList<>();

        assertSameBitsWith(queued::add);
        assertSameBitsWith(task -> {
            throw new RejectedExecutionException();
        });

        assertThat(queued).isNotEmpty();
    }

    @Test
    void aFailedTaskFailsTheCaller() {
        assertThatIllegalStateException()
                .isThrownBy(() -> new Workers(Runnable::run, 2).run(3, (scratch, task) -> {
                    throw new IllegalStateException("task " + task);
                }))
                .withMessage("task 0");
    }
}
