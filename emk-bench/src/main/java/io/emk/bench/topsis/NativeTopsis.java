package io.emk.bench.topsis;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** The baseline in {@code topsis.c}, compiled for this processor. Its matrix lies outside the heap, so no call copies. */
public final class NativeTopsis {
    private static final Path HEADERS = Path.of(System.getProperty("java.home"), "include");
    private static final int CACHE_LINE = 64;

    private final DoubleBuffer matrix;
    private final DoubleBuffer weights;
    private final DoubleBuffer scores;

    NativeTopsis(Problem problem) {
        load();
        matrix = allocate(problem.columns.length * problem.columns[0].length);
        weights = allocate(problem.columns.length);
        scores = allocate(problem.columns[0].length);
        for (int column = 0; column < problem.columns.length; column++) {
            matrix.put(problem.columns[column]);
            weights.put(Problem.isCost(column) ? -problem.weights[column] : problem.weights[column]);
        }
    }

    /** Returns whether this machine has gcc and the JDK's headers for Linux. */
    public static boolean canBeBuilt() {
        return Files.isDirectory(HEADERS.resolve("linux")) && succeeds(List.of("gcc", "--version"));
    }

    void score() {
        score(matrix, scores.capacity(), weights.capacity(), weights, scores);
    }

    /** Returns a copy of the last scores. */
    double[] scores() {
        double[] copy = new double[scores.capacity()];
        scores.get(0, copy);
        return copy;
    }

    private static native void score(
            DoubleBuffer matrix, int rows, int width, DoubleBuffer weights, DoubleBuffer scores);

    private static DoubleBuffer allocate(int count) {
        return ByteBuffer.allocateDirect(count * Double.BYTES + 2 * CACHE_LINE)
                .alignedSlice(CACHE_LINE)
                .slice(0, count * Double.BYTES)
                .order(ByteOrder.nativeOrder())
                .asDoubleBuffer();
    }

    @SuppressWarnings("restricted") // Loading native code is the point.
    private static void load() {
        try (InputStream text = Objects.requireNonNull(NativeTopsis.class.getResourceAsStream("topsis.c"))) {
            Path folder = Files.createTempDirectory("emk-bench");
            Path source = Files.write(folder.resolve("topsis.c"), text.readAllBytes());
            Path object = folder.resolve("topsis.o");
            Path library = folder.resolve("topsis.so");
            List.of(folder, source, object, library)
                    .forEach(path -> path.toFile().deleteOnExit());
            // Linked apart: with -ffast-math, gcc would add code that changes the rounding of the whole JVM.
            if (!succeeds(List.of(
                            "gcc",
                            "-O3",
                            "-march=native",
                            "-ffast-math",
                            "-fPIC",
                            "-c",
                            "-I" + HEADERS,
                            "-I" + HEADERS.resolve("linux"),
                            "-o" + object,
                            source.toString()))
                    || !succeeds(List.of("gcc", "-shared", "-o" + library, object.toString(), "-lm"))) {
                throw new IllegalStateException("gcc could not build " + source + ". Its messages are above.");
            }
            System.load(library.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean succeeds(List<String> command) {
        try {
            return new ProcessBuilder(command)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .redirectError(ProcessBuilder.Redirect.INHERIT)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }
}
