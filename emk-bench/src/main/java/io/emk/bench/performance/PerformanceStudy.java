package io.emk.bench.performance;

import io.emk.bench.performance.Jmh.Effort;
import io.emk.topsis.Topsis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What {@code emk-bench/run} and {@code emk-bench/run --quick} do. Exits with 1 if a benchmark could not be run. */
public final class PerformanceStudy {
    private static final Path DOCS = Path.of("docs");
    private static final Path PAGE = DOCS.resolve("performance.md");
    private static final Path TARGET = Path.of("emk-bench", "target");

    private PerformanceStudy() {}

    public static void main(String[] args) throws IOException {
        boolean quick = List.of(args).equals(List.of("--quick"));
        if (!quick && args.length > 0) {
            System.err.println("The options " + List.of(args) + " are unknown. Give --quick, --help or none.");
            System.exit(2);
        }
        Jmh jmh = new Jmh();
        System.err.println("Measuring the ratios, which takes about three minutes...");
        jmh.measureInTurns(Ratio.cases(), Effort.HEADLINE);
        Headlines headlines = new Headlines(jmh.with(Effort.HEADLINE));
        Files.writeString(TARGET.resolve("ratios.json"), headlines.json());
        Map<String, String> sections = headlines.sections();
        sections.put("machine", machine(quick ? "emk-bench/run --quick" : "emk-bench/run"));
        System.out.println(String.join("\n", sections.values()));
        if (!quick) {
            Page page = new Page(Files.readString(PAGE));
            sections.forEach(page::set);
            page.setSweeps(jmh.with(Effort.SWEEP));
            Files.writeString(PAGE, page.toString());
            Page.drawCharts(jmh.with(Effort.SWEEP), DOCS);
            System.err.println("Wrote " + PAGE + " and its charts.");
        }
        System.exit(jmh.anyFailed() ? 1 : 0);
    }

    private static String machine(String command) throws IOException {
        return "Measured by `%s` on %d cores of %s (%s), with %s %s. %s\n"
                .formatted(
                        command,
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
