package io.emk.model.types.port;

import io.emk.model.types.port.PortClaim.State;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One group's claims: a stack for each port, oldest first. Immutable.
 *
 * <p>A stack has at most one holder and one pending claim, and names no Service or order twice. Two ledgers are equal
 * if their groups and claims are; the version does not count.
 */
public final class PortLedger {
    private static final Pattern LABEL_VALUE = Pattern.compile("[A-Za-z0-9]([-_.A-Za-z0-9]{0,61}[A-Za-z0-9])?");

    private final String group;
    private final String version;
    private final SortedMap<Integer, List<PortClaim>> stacks;

    private PortLedger(String group, String version, SortedMap<Integer, List<PortClaim>> stacks) {
        this.group = group;
        this.version = version;
        this.stacks = stacks;
    }

    /**
     * Returns a ledger with no claims and no version.
     *
     * @throws IllegalArgumentException if the group is not a Kubernetes label value, or is empty
     */
    public static PortLedger empty(String group) {
        return builder(group).build();
    }

    /**
     * Starts a ledger with no claims and no version.
     *
     * @throws IllegalArgumentException if the group is not a Kubernetes label value, or is empty
     */
    public static Builder builder(String group) {
        if (!LABEL_VALUE.matcher(group).matches()) {
            throw new IllegalArgumentException(
                    "The group is '%s'. Use up to 63 letters, digits and inner '-', '_' or '.'.".formatted(group));
        }
        return new Builder(group);
    }

    /** Returns the group: the Services that may displace one another. */
    public String group() {
        return group;
    }

    /** Returns the token by which a {@link PortLedgerStore} knows what was read; empty if nothing was stored. */
    public String version() {
        return version;
    }

    /** Returns the ports that have claims, in ascending order. */
    public List<Integer> ports() {
        return List.copyOf(stacks.keySet());
    }

    /** Returns every claim, by port and then oldest first. */
    public List<PortClaim> claims() {
        return stacks.values().stream().flatMap(List::stream).toList();
    }

    /** Returns a port's claims, oldest first; none if the ledger does not know the port. */
    public List<PortClaim> stack(int port) {
        return stacks.getOrDefault(port, List.of());
    }

    /** Returns the claim of the Service that holds a port, if one of this group does. */
    public Optional<PortClaim> holder(int port) {
        return find(port, State.HOLDING);
    }

    /** Returns the claim of the write that is about to take a port, if there is one. */
    public Optional<PortClaim> pending(int port) {
        return find(port, State.PENDING);
    }

    private Optional<PortClaim> find(int port, State state) {
        return stack(port).stream().filter(claim -> claim.state() == state).findFirst();
    }

    /** Returns the claims of the Services that wait for a port on spare ports, oldest first. */
    public List<PortClaim> waiting(int port) {
        return stack(port).stream().filter(PortClaim::isParked).toList();
    }

    /**
     * Returns a ledger of the same group and version with other claims.
     *
     * @throws IllegalArgumentException if they break the rules of a stack
     */
    public PortLedger withClaims(Collection<PortClaim> claims) {
        Builder builder = new Builder(group).version(version);
        claims.forEach(builder::add);
        return builder.build();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PortLedger that && group.equals(that.group) && stacks.equals(that.stacks);
    }

    @Override
    public int hashCode() {
        return 31 * group.hashCode() + stacks.hashCode();
    }

    @Override
    public String toString() {
        return group + claims();
    }

    /** Collects claims in any order. */
    public static final class Builder {
        private final String group;
        private final List<PortClaim> claims = new ArrayList<>();
        private final Set<Map.Entry<Integer, Object>> usedOnce = new HashSet<>();
        private String version = "";

        private Builder(String group) {
            this.group = group;
        }

        /** Sets {@link PortLedger#version}. */
        public Builder version(String version) {
            this.version = version;
            return this;
        }

        /**
         * Adds a claim.
         *
         * @throws IllegalArgumentException if it breaks the rules of its stack
         */
        public Builder add(PortClaim claim) {
            requireOnce(claim, claim.service(), "claims by " + claim.service());
            requireOnce(claim, claim.order(), "claims of order " + claim.order());
            if (!claim.isParked()) {
                requireOnce(claim, claim.state(), claim.state() + " claims");
            }
            claims.add(claim);
            return this;
        }

        private void requireOnce(PortClaim claim, Object key, String what) {
            if (!usedOnce.add(Map.entry(claim.port(), key))) {
                throw new IllegalArgumentException(
                        "Port %d has two %s in group %s. Keep one.".formatted(claim.port(), what, group));
            }
        }

        /** Returns the ledger. */
        public PortLedger build() {
            SortedMap<Integer, List<PortClaim>> stacks = new TreeMap<>();
            claims.sort(Comparator.comparingLong(PortClaim::order));
            for (PortClaim claim : claims) {
                stacks.computeIfAbsent(claim.port(), unused -> new ArrayList<>())
                        .add(claim);
            }
            stacks.replaceAll((port, stack) -> List.copyOf(stack));
            return new PortLedger(group, version, stacks);
        }
    }
}
