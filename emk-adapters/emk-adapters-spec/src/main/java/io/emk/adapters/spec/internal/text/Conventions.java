package io.emk.adapters.spec.internal.text;

/** What a file shows of how it spells numbers and dates. Asked only about a value that could be read in two ways. */
public interface Conventions {
    /** Those of YAML, JSON and the command line: a point is decimal, and nothing else is known. */
    Conventions PLAIN = new Conventions() {
        @Override
        public Answer isDecimalMark(char mark) {
            return mark == '.' ? Answer.YES : Answer.UNKNOWN;
        }

        @Override
        public Answer isDayFirst() {
            return Answer.UNKNOWN;
        }
    };

    Answer isDecimalMark(char mark);

    Answer isDayFirst();

    enum Answer {
        YES,
        NO,
        UNKNOWN;

        /** Weighs the evidence. */
        public static Answer from(boolean evidenceFor, boolean evidenceAgainst) {
            if (evidenceFor == evidenceAgainst) {
                return UNKNOWN;
            }
            return evidenceFor ? YES : NO;
        }
    }
}
