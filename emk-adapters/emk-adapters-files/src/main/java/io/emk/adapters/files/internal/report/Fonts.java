package io.emk.adapters.files.internal.report;

import java.awt.Font;
import java.awt.font.FontRenderContext;

/** Slim container images often have no fonts, and a long replay must not lose its figures for that. */
final class Fonts {
    static final boolean AVAILABLE = canMeasureText();

    private Fonts() {}

    private static boolean canMeasureText() {
        try {
            Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
            return !font.getStringBounds("0", new FontRenderContext(null, true, true))
                    .isEmpty();
        } catch (RuntimeException | LinkageError | InternalError e) {
            return false;
        }
    }
}
