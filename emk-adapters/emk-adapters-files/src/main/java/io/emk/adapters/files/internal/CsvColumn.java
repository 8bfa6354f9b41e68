package io.emk.adapters.files.internal;

import io.emk.adapters.spec.internal.text.Names;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column of a {@link CsvTable}, or one that the table lacks, whose every cell is then missing. */
public final class CsvColumn {
    private static final Pattern WITH_UNIT = Pattern.compile("([^(\\[]+)[(\\[]([^)\\]]+)[)\\]]");
    private static final Pattern ROW_NUMBER =
            Pattern.compile("#|№|no?|nr|num|nº|number|row|index|idx|srno|slno|lp|番号|序号|번호|unnamed0");

    final int index;
    final String unit;
    private final String heading;
    private final String name;

    CsvColumn(int index, String heading) {
        Matcher parts = WITH_UNIT.matcher(heading);
        boolean hasUnit = parts.matches();
        this.index = index;
        this.heading = heading;
        this.name = hasUnit ? Names.strip(parts.group(1)) : heading;
        this.unit = hasUnit ? Names.strip(parts.group(2)) : "";
    }

    /** Returns the heading as it is written. */
    public String heading() {
        return heading;
    }

    /** Returns the heading without a unit in brackets: {@code memory (GiB)} gives {@code memory}. */
    public String name() {
        return name;
    }

    /** Returns whether the table has this column. */
    public boolean isPresent() {
        return index >= 0;
    }

    /** Returns whether the column has one of these names, ignoring letter case, spaces and punctuation. */
    public boolean isNamed(String... names) {
        return Arrays.stream(names).map(Names::key).anyMatch(Names.key(name)::equals);
    }

    /** Returns whether the heading marks text for people: it starts with {@code #}, or is such as {@code notes}. */
    public boolean isNote() {
        return heading.startsWith("#")
                || isNamed("note", "notes", "remark", "remarks", "comment", "comments", "description");
    }

    /** Returns whether the heading is one that people give to a column of row numbers. */
    public boolean isRowNumber() {
        return ROW_NUMBER.matcher(Names.key(name)).matches();
    }

    static String keyOf(String heading) {
        return Names.key(new CsvColumn(0, heading).name);
    }
}
