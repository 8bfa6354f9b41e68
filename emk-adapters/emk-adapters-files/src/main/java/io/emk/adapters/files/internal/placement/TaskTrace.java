package io.emk.adapters.files.internal.placement;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.CsvColumn;
import io.emk.adapters.files.internal.CsvTable;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.replay.internal.placement.TaskRun;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Reads a table of task runs, as derived from the task events of Google's Borg trace of 2011. */
public final class TaskTrace {
    private TaskTrace() {}

    /**
     * Reads {@code submit_us}, {@code schedule_us} and {@code end_us}, in microseconds, and {@code cpu_request} and
     * {@code memory_request}, as shares of one machine. Other columns are ignored.
     *
     * @throws io.emk.adapters.files.InputException if a column is missing or a row is malformed
     */
    public static List<TaskRun> read(Input input) {
        CsvTable table = CsvTable.of(input, "submit_us", "cpu_request");
        CsvColumn submit = table.column("submit_us");
        CsvColumn schedule = table.column("schedule_us");
        CsvColumn end = table.column("end_us");
        CsvColumn cpu = table.column("cpu_request");
        CsvColumn memory = table.column("memory_request");
        List<TaskRun> tasks = new ArrayList<>();
        table.forEachRow(row -> tasks.add(row.check(() -> new TaskRun(
                micros(row.get(submit)),
                micros(row.get(end)).minus(micros(row.get(schedule))),
                row.get(cpu).fraction(),
                row.get(memory).fraction()))));
        return tasks;
    }

    private static Duration micros(Value time) {
        return Duration.of(time.integer(), ChronoUnit.MICROS);
    }
}
