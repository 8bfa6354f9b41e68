package io.emk.adapters.spec.internal.text;

/** Why a piece of text is not the value that was asked for. {@link Value} adds the place and the text. */
final class Unreadable extends RuntimeException {
    Unreadable(String why) {
        super(why, null, false, false);
    }
}
