package io.emk.adapters.files;

/** A file that its author must mend. The message gives the file, the line if known, the value and a way out. */
public final class InputException extends RuntimeException {
    private final String source;
    private final long line;

    /**
     * Reports a problem at a line, counted from 1; line 0 means the file as a whole.
     *
     * @param problem whole sentences that give the subject, the value and a way out
     */
    public InputException(String source, long line, String problem) {
        super(locate(source, line, problem));
        this.source = source;
        this.line = line;
    }

    /** Returns the name of the file. */
    public String source() {
        return source;
    }

    /** Returns the line, counted from 1, or 0 if the problem is with the file as a whole. */
    public long line() {
        return line;
    }

    static String locate(String source, long line, String message) {
        return source + (line > 0 ? ", line " + line : "") + ": " + message;
    }
}
