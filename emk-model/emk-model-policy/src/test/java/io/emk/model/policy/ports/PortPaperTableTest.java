package io.emk.model.policy.ports;

import static io.emk.model.policy.ports.Rig.id;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.types.port.PortRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Replays table 1 of Kondo, Hirao and Kushida: the Services that each group had left over at the start of a class. */
@Tag("shared")
class PortPaperTableTest {
    private static final PortRange USABLE = new PortRange(31000, 31006);
    private static final int STUDENTS = 4;

    @Test
    void everyClassThatRanOutOfPortsSucceedsWithTheLedger() throws IOException {
        List<Integer> leftovers = readTable();
        assertThat(leftovers).hasSize(90);
        assertThat(leftovers.stream().mapToInt(Integer::intValue).sum()).isEqualTo(238);
        assertThat(leftovers.stream().filter(left -> !succeedsWithoutLedger(left)))
                .hasSize(38);
        leftovers.forEach(PortPaperTableTest::succeedsWithLedger);
    }

    // Students take the free ports first, which is the best that they could do without the ledger.
    private static int portOf(int student) {
        return USABLE.last() - student;
    }

    private static Rig classWith(int leftovers) {
        Rig rig = new Rig(PortSettings.DEFAULT);
        for (int i = 0; i < leftovers; i++) {
            assertThat(rig.cluster.create(id("homework-" + i), List.of(USABLE.first() + i)))
                    .isTrue();
        }
        return rig;
    }

    private static boolean succeedsWithoutLedger(int leftovers) {
        Allocator cluster = classWith(leftovers).cluster;
        return IntStream.range(0, STUDENTS).allMatch(i -> cluster.create(id("today-" + i), List.of(portOf(i))));
    }

    private static void succeedsWithLedger(int leftovers) {
        Rig rig = classWith(leftovers);
        for (int i = 0; i < STUDENTS; i++) {
            assertThat(rig.create("today-" + i, portOf(i))).isTrue();
        }
        for (int i = 0; i < STUDENTS; i++) {
            assertThat(rig.ports("today-" + i)).containsExactly(portOf(i));
        }
        assertThat(IntStream.range(0, leftovers)
                        .filter(i -> !USABLE.contains(rig.ports("homework-" + i).get(0))))
                .hasSize(Math.max(0, leftovers + STUDENTS - 7));
        for (int i = 0; i < STUDENTS; i++) {
            rig.delete("today-" + i);
        }
        for (int i = 0; i < leftovers; i++) {
            assertThat(rig.ports("homework-" + i)).containsExactly(USABLE.first() + i);
        }
    }

    /** A row of the table is a week's name and then ten counts, set apart by tabs. */
    private static List<Integer> readTable() throws IOException {
        String shared = Objects.requireNonNull(System.getenv("EMK_SHARED"), "Set EMK_SHARED.");
        return Files.readAllLines(Path.of(shared, "papers", "nodeport-ledger.ja.txt")).stream()
                .filter(line -> line.matches("第 \\d+ 回(\t\\d+){10}"))
                .flatMap(line -> Arrays.stream(line.split("\t")).skip(1))
                .map(Integer::valueOf)
                .toList();
    }
}
