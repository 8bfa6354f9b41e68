package io.emk.topsis;

import java.util.Optional;

/** Reads the JVM's own flags, by reflection, since a runtime may lack the management modules or be no HotSpot. */
final class HotSpot {
    private HotSpot() {}

    /** Returns a boolean flag, or nothing if this JVM does not tell. */
    static Optional<Boolean> isOn(String flag) {
        try {
            Class<?> diagnostics = Class.forName("com.sun.management.HotSpotDiagnosticMXBean");
            Object bean = Class.forName("java.lang.management.ManagementFactory")
                    .getMethod("getPlatformMXBean", Class.class)
                    .invoke(null, diagnostics);
            Object option = diagnostics.getMethod("getVMOption", String.class).invoke(bean, flag);
            return Optional.of(
                    "true".equals(option.getClass().getMethod("getValue").invoke(option)));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError unknown) {
            return Optional.empty();
        }
    }
}
