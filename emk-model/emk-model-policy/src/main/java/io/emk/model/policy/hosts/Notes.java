package io.emk.model.policy.hosts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the steps of one plan have decided and found so far. */
final class Notes {
    final List<HostChange> changes = new ArrayList<>();
    final List<String> reasons = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    final Map<String, String> unplacedPods = new TreeMap<>();
    final Map<String, String> blockedDrains = new TreeMap<>();

    void change(HostChange.Action action, String subject, String reason) {
        changes.add(new HostChange(action, subject, reason));
    }
}
