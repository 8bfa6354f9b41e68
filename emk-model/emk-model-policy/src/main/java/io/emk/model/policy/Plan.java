package io.emk.model.policy;

import java.util.List;

/**
 * What any of the five planners decided, as far as a host needs it to log a dry run or to skip an idle cycle. Plans are
 * immutable, and their wording can change between releases. Only EMK implements this, so it may gain methods.
 */
public interface Plan {
    /** Returns whether carrying out the plan would change anything. */
    boolean hasChanges();

    /** Returns sentences that say why the plan is as it is. */
    List<String> reasons();

    /** Returns sentences on what a person should look into. */
    List<String> warnings();
}
