package io.emk.model.learning.internal.dqn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.model.policy.placement.enclave.Assignment;
import io.emk.model.policy.placement.enclave.EnclaveScheduler;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DqnLearnerTest {
    private static final EnclaveSnapshot.Slice SERVER = new EnclaveSnapshot.Slice(100, 100, 100);
    private static final EnclaveSnapshot.Request REQUEST = new EnclaveSnapshot.Request(
            new EnclaveSnapshot.Slice(10, 10, 10), new EnclaveSnapshot.Slice(20, 20, 20), Duration.ofMinutes(1));
    private static final EnclaveSnapshot QUIET = new EnclaveSnapshot(
            REQUEST,
            List.of(EnclaveSnapshot.Server.idle("a", SERVER)),
            EnclaveSnapshot.Slice.NONE,
            EnclaveSnapshot.Slice.NONE);
    private static final EnclaveSnapshot BUSY = new EnclaveSnapshot(REQUEST, QUIET.servers(), SERVER, SERVER);

    // The maximum pays a little more at once, but leads to a state in which nothing pays.
    private static DqnModel trainedOnATrap(long seed) {
        DqnLearner learner = new DqnLearner(seed);
        for (Assignment option : QUIET.feasible()) {
            learner.remember(QUIET, option, 0.9 + 0.1 * option.level(), option.level() == 0 ? QUIET : BUSY);
            learner.remember(BUSY, option, 0, null);
        }
        for (int round = 0; round < 6; round++) {
            learner.learn(80, 0.005);
        }
        return learner.model();
    }

    @Test
    void looksPastTheImmediateReward() {
        assertThat(trainedOnATrap(1).choose(QUIET)).contains(new Assignment(0, 0));
    }

    @Test
    void theSeedFixesTheModel() {
        assertThat(trainedOnATrap(2).layers())
                .usingRecursiveComparison()
                .isEqualTo(trainedOnATrap(2).layers())
                .isNotEqualTo(trainedOnATrap(3).layers());
    }

    @Test
    void choosesOnlyWhatFitsInAClusterOfAnySize() {
        Random random = new Random(4);
        DqnLearner untrained = new DqnLearner(4);
        for (int size : new int[] {0, 1, 1, 1, 2, 2, 15, 5000}) {
            List<EnclaveSnapshot.Server> servers = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                servers.add(new EnclaveSnapshot.Server(
                        "s" + i,
                        SERVER,
                        new EnclaveSnapshot.Slice(75 + random.nextInt(25), 0, 75 + random.nextInt(25)),
                        1));
            }
            EnclaveSnapshot snapshot =
                    new EnclaveSnapshot(REQUEST, servers, EnclaveSnapshot.Slice.NONE, EnclaveSnapshot.Slice.NONE);
            for (EnclaveScheduler scheduler : List.of(untrained.model(), untrained.explorer(1))) {
                Optional<Assignment> choice = scheduler.choose(snapshot);
                assertThat(choice.isPresent())
                        .isEqualTo(servers.stream().anyMatch(it -> it.hasRoomFor(REQUEST.minimum())));
                choice.ifPresent(it -> assertThat(servers.get(it.server()).hasRoomFor(REQUEST.slice(it.level())))
                        .isTrue());
            }
        }
    }

    @Test
    void refusesAModelThatDoesNotFit() {
        DqnModel model = new DqnLearner(1).model();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DqnModel.of(List.of("level"), model.layers()))
                .withMessageStartingWith("The model does not fit: it was trained on the inputs [level]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DqnModel.of(model.inputs(), model.layers().subList(1, 3)))
                .withMessageContaining("layer 1 has 25 rows, and needs 14");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DqnModel.of(model.inputs(), model.layers().subList(0, 2)))
                .withMessageContaining("gives 12 values");
    }
}
