package io.emk.adapters.files.internal.quota;

import io.emk.adapters.files.Input;
import io.emk.model.replay.internal.quota.QuotaTrace;
import io.emk.model.types.Resources;
import java.util.Collection;
import java.util.Iterator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the Standard Workload Format of the Parallel Workloads Archive. A user is a tenant, and a processor is a CPU. */
final class StandardWorkload {
    private static final int FIELDS = 18;
    // Counted from 0. The format has -1 for what is not known.
    private static final int SUBMITTED = 1;
    private static final int RUN_TIME = 3;
    private static final int PROCESSORS = 4;
    private static final int USED_KIB_EACH = 6;
    private static final int REQUESTED_PROCESSORS = 7;
    private static final int REQUESTED_KIB_EACH = 9;
    private static final int USER = 11;
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,15}(\\.\\d+)?");

    private StandardWorkload() {}

    /** Returns whether the first line that is no comment holds the format's 18 numbers. */
    static boolean isIn(Input input) {
        return lines(input)
                .filter(StandardWorkload::isJob)
                .findFirst()
                .flatMap(StandardWorkload::numbers)
                .isPresent();
    }

    static QuotaTrace read(Input input, Collection<String> resources) {
        for (String name : resources) {
            if (!name.equals(Resources.CPU) && !name.equals(Resources.MEMORY)) {
                throw input.error(
                        0,
                        "The capacity names %s, and this format has only cpu and memory. Leave it out."
                                .formatted(name));
            }
        }
        QuotaTrace.Builder trace = QuotaTrace.builder();
        int line = 0;
        int jobs = 0;
        int skipped = 0;
        for (Iterator<String> lines = lines(input).iterator(); lines.hasNext(); ) {
            String text = lines.next();
            int number = ++line;
            if (isJob(text)) {
                double[] job = numbers(text)
                        .orElseThrow(() -> input.error(
                                number,
                                "A job has %d numbers, with spaces between. Mend or remove this line."
                                        .formatted(FIELDS)));
                double processors = job[PROCESSORS] > 0 ? job[PROCESSORS] : job[REQUESTED_PROCESSORS];
                double kibEach = job[REQUESTED_KIB_EACH] > 0 ? job[REQUESTED_KIB_EACH] : job[USED_KIB_EACH];
                if (job[SUBMITTED] < 0 || job[RUN_TIME] < 0 || processors <= 0) {
                    skipped++;
                } else if (kibEach < 0 && resources.contains(Resources.MEMORY)) {
                    throw input.error(
                            number, "The capacity names memory, and this job's is not known. Leave memory out.");
                } else {
                    jobs++;
                    Resources request = Resources.of(Resources.CPU, (long) (processors * 1000))
                            .with(Resources.MEMORY, (long) (processors * Math.max(0, kibEach) * 1024));
                    trace.add(
                            job[USER] < 0 ? "unknown" : Long.toString((long) job[USER]),
                            job[SUBMITTED],
                            job[SUBMITTED] + job[RUN_TIME],
                            request);
                }
            }
        }
        if (jobs == 0) {
            throw input.error(0, "No job has a submit time, a run time and processors. Give at least one.");
        } else if (skipped > 0) {
            input.warn(
                    0, "Jobs whose submit time, run time or processors are not known are left out: " + skipped + ".");
        }
        return trace.build();
    }

    private static Stream<String> lines(Input input) {
        return input.text().lines().map(String::strip);
    }

    private static boolean isJob(String line) {
        return !line.isEmpty() && !line.startsWith(";");
    }

    private static Optional<double[]> numbers(String line) {
        String[] fields = line.split("\\s+", FIELDS + 1);
        return fields.length == FIELDS && Stream.of(fields).allMatch(NUMBER.asMatchPredicate())
                ? Optional.of(Stream.of(fields).mapToDouble(Double::parseDouble).toArray())
                : Optional.empty();
    }
}
