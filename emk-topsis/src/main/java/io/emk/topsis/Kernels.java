package io.emk.topsis;

import java.util.Optional;

/** Chooses the kernel, once for the JVM. A missing Vector API is normal. */
record Kernels(Loops loops, Kernel description) {
    static final Kernels CHOSEN = choose();
    static final Loops LOOPS = CHOSEN.loops;

    private static Kernels choose() {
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
            return new Kernels(
                    type.getDeclaredConstructor().newInstance(),
                    new Kernel("vector", "The Vector API is on, with " + lanes + " doubles to a vector."));
        } catch (ReflectiveOperationException | LinkageError | SecurityException e) {
            return plain("The Vector API of this JVM could not be used: " + e + ".");
        }
    }

    private static Kernels plain(String reason) {
        return new Kernels(new PlainLoops(), new Kernel("plain", reason));
    }
}
