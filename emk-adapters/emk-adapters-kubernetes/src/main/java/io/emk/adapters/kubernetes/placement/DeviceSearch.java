package io.emk.adapters.kubernetes.placement;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.placement.Devices.Offer;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceAttribute;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceConstraint;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks among one node's devices for a set that meets all of a pod's requests together. It is used once. */
final class DeviceSearch {
    /** Requests that rule each other out can take exponential time to find so. */
    private static final int MOST_STEPS = 10_000;

    /**
     * One way to meet a request.
     *
     * @param count how many devices, or null for all that suit it
     * @param shares whether it only looks at devices, as a monitor does, and so may have those that are in use
     */
    record Option(Predicate<Offer> suits, @Nullable Long count, boolean shares, List<Likeness> likenesses) {}

    /** The devices of some requests of a claim must all have one value of an attribute, or else all different ones. */
    record Likeness(String claim, DeviceConstraint constraint) {}

    /** A request of a claim, with its options in order of preference. */
    record Request(String claim, List<Option> options) {}

    /** A device that a claim gets. */
    record Pick(String claim, Offer offer, Option option) {}

    private final List<Request> requests;
    private final List<Offer> offers;
    private final Predicate<Offer> isFree;
    private final List<Pick> picks = new ArrayList<>();
    private final IdentityHashMap<Option, List<Offer>> suitable = new IdentityHashMap<>();
    private int steps;

    DeviceSearch(List<Request> requests, List<Offer> offers, Predicate<Offer> isFree) {
        this.requests = requests;
        this.offers = offers;
        this.isFree = isFree;
    }

    Optional<List<Pick>> run() {
        return hasEnoughInAll() && meetFrom(0) ? Optional.of(picks) : Optional.empty();
    }

    boolean gaveUp() {
        return steps > MOST_STEPS;
    }

    /** Finds the usual failure at once, where the search would first try like requests in every order. */
    private boolean hasEnoughInAll() {
        long wanted = requests.stream()
                .mapToLong(request -> request.options().stream()
                        .mapToLong(it -> it.shares() ? 0 : countOf(it))
                        .min()
                        .orElse(0))
                .sum();
        return wanted
                <= requests.stream()
                        .flatMap(request -> request.options().stream())
                        .flatMap(option -> suitable(option).stream())
                        .filter(isFree)
                        .map(Offer::id)
                        .distinct()
                        .count();
    }

    private List<Offer> suitable(Option option) {
        return suitable.computeIfAbsent(
                option, first -> offers.stream().filter(option.suits()).toList());
    }

    private long countOf(Option option) {
        return requireNonNullElse(option.count(), Math.max(1L, suitable(option).size()));
    }

    private boolean meetFrom(int index) {
        if (index == requests.size()) {
            return true;
        }
        for (Option option : requests.get(index).options()) {
            List<Offer> open = suitable(option).stream()
                    .filter(it -> option.shares() || (isFree.test(it) && !isPicked(it)))
                    .toList();
            if (pick(index, option, open, countOf(option))) {
                return true;
            }
        }
        return false;
    }

    private boolean pick(int index, Option option, List<Offer> open, long lacking) {
        if (lacking <= 0) {
            return meetFrom(index + 1);
        }
        for (int next = 0; open.size() - next >= lacking && ++steps <= MOST_STEPS; next++) {
            Offer offer = open.get(next);
            if (option.likenesses().stream().allMatch(it -> allows(it, offer))) {
                picks.add(new Pick(requests.get(index).claim(), offer, option));
                if (pick(index, option, open.subList(next + 1, open.size()), lacking - 1)) {
                    return true;
                }
                picks.remove(picks.size() - 1);
            }
        }
        return false;
    }

    private boolean isPicked(Offer offer) {
        return picks.stream()
                .anyMatch(it -> !it.option().shares() && it.offer().id().equals(offer.id()));
    }

    private boolean allows(Likeness likeness, Offer offer) {
        boolean mustMatch = likeness.constraint().getMatchAttribute() != null;
        String name = String.valueOf(
                mustMatch
                        ? likeness.constraint().getMatchAttribute()
                        : likeness.constraint().getDistinctAttribute());
        DeviceAttribute value = offer.attribute(name);
        return value != null
                && picks.stream()
                        .filter(it -> it.option().likenesses().contains(likeness))
                        .allMatch(it -> value.equals(it.offer().attribute(name)) == mustMatch);
    }
}
