package io.emk.topsis;

import java.util.Optional;

/** Chooses the kernel, once for the JVM. A missing Vector API is normal. */
final class Kernels {
    private static final Choice CHOICE = choose();

    static final Loops LOOPS = CHOICE.loops();
    static final Kernel KERNEL = CHOICE.kernel();

    private Kernels() {}

    private record Choice(Loops loops, Kernel kernel) {}

    private static Choice choose() {
        Optional<Module> vectorApi = ModuleLayer.boot().findModule("jdk.incubator.vector");
        if (vectorApi.isEmpty()) {
            return plain("The JVM was started without --add-modules jdk.incubator.vector.");
        }
        try {
            Kernels.class.getModule().addReads(vectorApi.get());
            Class<? extends Loops> type =
                    Class.forName("io.emk.topsis.VectorLoops").asSubclass(Loops.class);
            int lanes = (int) type.getDeclaredMethod("lanes").invoke(null);
            if (lanes < 2) {
                return plain("This processor's vectors hold only one double.");
            }
            return new Choice(
                    type.getDeclaredConstructor().newInstance(),
                    new Kernel("vector", "The Vector API is on, with " + lanes + " doubles to a vector."));
        } catch (ReflectiveOperationException | LinkageError | SecurityException e) {
            return plain("The Vector API of this JVM could not be used: " + e + ".");
        }
    }

    private static Choice plain(String reason) {
        return new Choice(new PlainLoops(), new Kernel("plain", reason));
    }
}
