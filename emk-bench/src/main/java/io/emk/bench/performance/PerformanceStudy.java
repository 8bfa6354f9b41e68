package io.emk.bench.performance;

import io.emk.bench.performance.Jmh.Effort;
import io.emk.topsis.Topsis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What {@code emk-bench/run} and {@code emk-bench/run --quick} do. Exits with 1 if a benchmark could not be run. */
public final class PerformanceStudy {
    private static final Path DOCS = Path.of("docs");
    private static final Path PAGE = DOCS.resolve("performance.md");
    private static final Path TARGET = Path.of("emk-bench", "target");
    private static final List<Ratio> RATIOS =
            Ratio.TABLES.values().stream().flatMap(List::stream).toList();

    private PerformanceStudy() {}

    /** Takes the names of the sections or single ratios to measure, all by default. With {@code --quick} it leaves the page alone. */
    public static void main(String[] args) throws IOException {
        boolean quick = List.of(args).contains("--quick");
        List<String> sections =
                sections(Stream.of(args).filter(arg -> !arg.equals("--quick")).toList(), quick);
        List<Ratio> ratios =
                sections.stream().flatMap(section -> ratiosOf(section).stream()).toList();
        Jmh jmh = new Jmh();
        jmh.measureInTurns(
                ratios.stream()
                        .flatMap(ratio -> Stream.of(ratio.dividend(), ratio.divisor()))
                        .distinct()
                        .toList(),
                Effort.HEADLINE);
        Headlines headlines = new Headlines(jmh.with(Effort.HEADLINE));
        Files.writeString(TARGET.resolve("ratios.json"), headlines.json(ratios));
        Page page = new Page(Files.readString(PAGE));
        for (String section : sections) {
            Sweep sweep = Sweep.ALL.get(section);
            if (sweep != null) {
                System.out.println(sweep.table(jmh.with(Effort.SWEEP)));
                sweep.draw(jmh.with(Effort.SWEEP), DOCS.resolve("images/performance-" + section + ".png"));
                continue;
            }
            List<Ratio> rows = ratiosOf(section);
            String table = rows.isEmpty() ? headlines.garbage() : headlines.table(rows);
            System.out.println(table);
            if (rows.isEmpty() || Ratio.TABLES.containsKey(section)) {
                page.set(section, table);
            } else {
                page.setRow(rows.get(0).row(jmh.with(Effort.HEADLINE)));
            }
        }
        page.set("machine", machine());
        if (!quick) {
            Files.writeString(PAGE, page.toString());
            System.err.println("Wrote " + PAGE + ".");
        }
        System.exit(jmh.anyFailed() ? 1 : 0);
    }

    private static List<Ratio> ratiosOf(String name) {
        return Ratio.TABLES.getOrDefault(
                name, RATIOS.stream().filter(ratio -> ratio.key().equals(name)).toList());
    }

    private static List<String> sections(List<String> named, boolean quick) {
        List<String> all = new ArrayList<>(Ratio.TABLES.keySet());
        all.add("garbage");
        if (!quick) {
            all.addAll(new TreeSet<>(Sweep.ALL.keySet()));
        }
        if (named.stream()
                .anyMatch(name -> !all.contains(name) && ratiosOf(name).isEmpty())) {
            System.err.println("The options " + named + " are unknown. Give --quick, --help, a ratio's key or some of "
                    + all + ".");
            System.exit(2);
        }
        return named.isEmpty() ? all : named;
    }

    private static String machine() throws IOException {
        return "Measured on %d cores of %s (%s), with %s %s. %s\n"
                .formatted(
                        Runtime.getRuntime().availableProcessors(),
                        processor(),
                        System.getProperty("os.name"),
                        System.getProperty("java.vm.name"),
                        System.getProperty("java.version"),
                        Topsis.kernel().reason());
    }

    private static String processor() throws IOException {
        Path cpuinfo = Path.of("/proc/cpuinfo");
        List<String> lines = Files.isReadable(cpuinfo) ? Files.readAllLines(cpuinfo) : List.of();
        return lines.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    }
}
