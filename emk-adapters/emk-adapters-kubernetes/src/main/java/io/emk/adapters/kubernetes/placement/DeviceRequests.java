package io.emk.adapters.kubernetes.placement;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.DeviceClasses;
import io.emk.adapters.kubernetes.placement.DeviceSearch.Likeness;
import io.emk.adapters.kubernetes.placement.DeviceSearch.Option;
import io.emk.adapters.kubernetes.placement.DeviceSearch.Request;
import io.emk.adapters.kubernetes.placement.Devices.Offer;
import io.emk.model.types.node.Taint;
import io.fabric8.kubernetes.api.model.resource.v1.CapacityRequirements;
import io.fabric8.kubernetes.api.model.resource.v1.Device;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClass;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceRequest;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceSelector;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceToleration;
import io.fabric8.kubernetes.api.model.resource.v1.ExactDeviceRequest;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaimSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what a pod asks of dynamic resource allocation into the requests of a {@link DeviceSearch}. */
final class DeviceRequests {
    private final Devices devices;
    private final PlacementSnapshotReader.DeviceSelectors selectors;
    /** By expression and device id, since every replica asks the same of every device. */
    private final Map<List<String>, Boolean> verdicts = new HashMap<>();

    DeviceRequests(Devices devices, PlacementSnapshotReader.DeviceSelectors selectors) {
        this.devices = devices;
        this.selectors = selectors;
    }

    /** Returns the requests of a claim, or throws {@link IllegalArgumentException} with what is missing. */
    List<Request> of(String claim, @Nullable ResourceClaimSpec spec) {
        DeviceClaim wanted = spec == null || spec.getDevices() == null ? new DeviceClaim() : spec.getDevices();
        List<Request> requests = new ArrayList<>();
        for (DeviceRequest request : wanted.getRequests()) {
            Function<String, List<Likeness>> likenesses = option -> wanted.getConstraints().stream()
                    .filter(it -> it.getRequests().isEmpty()
                            || it.getRequests().contains(request.getName())
                            || it.getRequests().contains(request.getName() + "/" + option))
                    .map(it -> new Likeness(claim, it))
                    .toList();
            List<Option> options = new ArrayList<>();
            ExactDeviceRequest exactly = request.getExactly();
            if (exactly != null) {
                options.add(new Option(
                        suits(
                                        resourceOf(exactly.getDeviceClassName(), claim),
                                        exactly.getSelectors(),
                                        exactly.getTolerations())
                                .and(holds(exactly.getCapacity())),
                        count(exactly.getAllocationMode(), exactly.getCount()),
                        Boolean.TRUE.equals(exactly.getAdminAccess()),
                        likenesses.apply("")));
            }
            request.getFirstAvailable()
                    .forEach(it -> options.add(new Option(
                            suits(resourceOf(it.getDeviceClassName(), claim), it.getSelectors(), it.getTolerations())
                                    .and(holds(it.getCapacity())),
                            count(it.getAllocationMode(), it.getCount()),
                            false,
                            likenesses.apply(it.getName()))));
            if (options.isEmpty()) {
                throw new IllegalArgumentException(
                        "not judged: a request of %s lacks 'exactly', as in versions before resource.k8s.io/v1beta2"
                                .formatted(claim));
            }
            requests.add(new Request(claim, options));
        }
        return requests;
    }

    /** Returns the request that a plain amount of a class's resource stands for. */
    Request of(String claim, String resource, long count) {
        return new Request(claim, List.of(new Option(suits(resource, List.of(), List.of()), count, false, List.of())));
    }

    private static String resourceOf(@Nullable String deviceClass, String claim) {
        if (deviceClass == null) {
            throw new IllegalArgumentException("no deviceClassName in a request of " + claim);
        }
        return DeviceClasses.resourceOf(deviceClass);
    }

    private static Predicate<Offer> holds(@Nullable CapacityRequirements capacity) {
        return offer -> capacity == null
                || capacity.getRequests().entrySet().stream().allMatch(it -> offer.has(it.getKey(), it.getValue()));
    }

    private static @Nullable Long count(@Nullable String mode, @Nullable Long count) {
        return "All".equals(mode) ? null : requireNonNullElse(count, 1L);
    }

    private Predicate<Offer> suits(String resource, List<DeviceSelector> own, List<DeviceToleration> tolerations) {
        DeviceClass deviceClass = devices.classByResource.get(resource);
        if (deviceClass == null) {
            throw new IllegalArgumentException("no DeviceClass " + resource.substring(resource.indexOf('/') + 1));
        }
        List<String> expressions = Stream.concat(
                        Stream.ofNullable(deviceClass.getSpec()).flatMap(it -> it.getSelectors().stream()),
                        own.stream())
                .flatMap(it -> Stream.ofNullable(it.getCel()))
                .map(it -> String.valueOf(it.getExpression()))
                .toList();
        List<Taint.Toleration> tolerated = tolerations.stream()
                .map(it -> Taint.Toleration.parse(it.getKey(), it.getOperator(), it.getValue(), it.getEffect()))
                .toList();
        return offer -> isTolerated(offer.device(), tolerated)
                && expressions.stream()
                        .allMatch(expression -> verdicts.computeIfAbsent(
                                List.of(expression, offer.id()),
                                first -> selectors.matches(expression, offer.driver(), offer.device())));
    }

    private static boolean isTolerated(Device device, List<Taint.Toleration> tolerations) {
        return device.getTaints().stream()
                .filter(it -> "NoSchedule".equals(it.getEffect()) || "NoExecute".equals(it.getEffect()))
                .map(it -> new Taint(
                        String.valueOf(it.getKey()),
                        requireNonNullElse(it.getValue(), ""),
                        Taint.Effect.parse(it.getEffect())))
                .allMatch(taint -> tolerations.stream().anyMatch(it -> it.tolerates(taint)));
    }
}
