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
    private static final List<String> QUOTA_SECTIONS = List.of("quotas", "decision");

    private PerformanceStudy() {}

    /** Takes the names of the sections to measure, all by default. With {@code --quick} it leaves the page alone. */
    public static void main(String[] args) throws IOException {
        boolean quick = List.of(args).contains("--quick");
        List<String> sections =
                sections(Stream.of(args).filter(arg -> !arg.equals("--quick")).toList(), quick);
        List<Ratio> ratios = sections.stream()
                .flatMap(section -> Ratio.TABLES.getOrDefault(section, List.of()).stream())
                .toList();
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
            List<Sweep> sweeps = Page.SWEEPS.get(section);
            if (sweeps == null) {
                List<Ratio> rows = Ratio.TABLES.get(section);
                String table = rows == null ? headlines.garbage() : headlines.table(rows);
                System.out.println(table);
                page.set(section, table);
            } else {
                page.setSweeps(section, sweeps, jmh.with(Effort.SWEEP));
                Page.drawChart(section, sweeps.get(0), jmh.with(Effort.SWEEP), DOCS);
            }
            page.set(QUOTA_SECTIONS.contains(section) ? "quota-machine" : "machine", machine());
        }
        if (!quick) {
            Files.writeString(PAGE, page.toString());
            System.err.println("Wrote " + PAGE + ".");
        }
        System.exit(jmh.anyFailed() ? 1 : 0);
    }

    private static List<String> sections(List<String> named, boolean quick) {
        List<String> all = new ArrayList<>(Ratio.TABLES.keySet());
        all.add("garbage");
        if (!quick) {
            all.addAll(new TreeSet<>(Page.SWEEPS.keySet()));
        }
        if (!all.containsAll(named)) {
            System.err.println("The options " + named + " are unknown. Give --quick, --help or some of " + all + ".");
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
