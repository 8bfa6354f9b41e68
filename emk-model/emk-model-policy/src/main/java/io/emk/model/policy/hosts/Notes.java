package io.emk.model.policy.hosts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the steps of one plan have decided and found so far. */
final class Notes {
    final List<HostPlan.Change> changes = new ArrayList<>();
    final List<String> reasons = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    final Map<String, String> unplacedPods = new TreeMap<>();
    final Map<String, String> blockedDrains = new TreeMap<>();

    void change(HostPlan.Change.Action action, String subject, String reason) {
        changes.add(new HostPlan.Change(action, subject, reason));
    }
}
