package io.emk.model.policy.quota;

/**
 * Why a tenant's target for one resource is what it is.
 *
 * @param resource the resource
 * @param bound the limit that bound it
 * @param text a sentence for a person, which starts with the resource
 */
public record QuotaReason(String resource, Bound bound, String text) {
    /** The limits that can bind a quota. */
    public enum Bound {
        /** It has all that it wants, and a part of what was left. */
        HEADROOM("headroom"),
        /** It has what it asked for, and nothing was left. */
        REQUEST("request"),
        /** It has what its pods need now, and nothing was left. */
        LIVE_DEMAND("live demand"),
        /** It has its {@code min}, and nothing more was to be had. */
        FLOOR("min"),
        /** The floors do not all fit, or not beside what is in use, so each was shrunk. */
        SHRUNK_FLOOR("shrunk min"),
        /** It is at its {@code max}. */
        CEILING("max"),
        /** A parent is at its {@code max}. */
        PARENT_CEILING("parent's max"),
        /** It wants more, and has its weighted share of the capacity. */
        SHARE("fair share"),
        /** It keeps what it uses, and gets no more. */
        USE("in use"),
        /** Its quota is below its use, so that the excess drains away. */
        ATTRITION("attrition"),
        /** Its quota cannot be written now. */
        FROZEN("frozen"),
        /** The policy is score times a scale. */
        SCORE("score"),
        /** It is at what another ResourceQuota in its namespace allows. */
        OTHER_QUOTA("other quota"),
        /** It keeps the room that it freed a moment ago. */
        HOLD_DOWN("held"),
        /** It is below its share, and what others free is being saved up for it. */
        SAVING("saving up");

        private final String label;

        Bound(String label) {
            this.label = label;
        }

        /** Returns a word or two for a table. */
        public String label() {
            return label;
        }
    }
}
