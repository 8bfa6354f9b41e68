package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.adapters.kubernetes.quota.QuotaReading.Finding;
import io.emk.adapters.spec.internal.TenantSpec;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the workloads whose pods no quota of the pool would ever admit. */
record RefusedPods(QuotaReading reading, ClusterView cluster, UnwatchedKinds others, Consumer<Finding> found) {
    /** Anything that makes pods from a template. The parent is the uid of its controller, or empty. */
    private record Maker(String kind, String name, String uid, String parent, Template template) {
        static Maker of(Workload workload) {
            String kind = workload.details().getClass().getSimpleName().substring("Of".length());
            return new Maker(kind, workload.name(), workload.uid(), workload.parent(), workload.template());
        }

        static Maker ofDaemonSet(DaemonSet set) {
            return of(set, set.getSpec().getTemplate());
        }

        static Maker ofCronJob(CronJob job) {
            return of(job, job.getSpec().getJobTemplate().getSpec().getTemplate());
        }

        private static Maker of(HasMetadata object, PodTemplateSpec template) {
            ObjectMeta metadata = object.getMetadata();
            return new Maker(
                    object.getKind(), metadata.getName(), metadata.getUid(), "", Template.of(template.getSpec()));
        }
    }

    void check(Seat seat) {
        String namespace = seat.namespace;
        TenantSpec.Isolation isolation = seat.member.isolation();
        Resources defaults = cluster.defaultRequests(namespace)
                .max(isolation == null ? Resources.NONE : isolation.defaultRequests(Field.SPEC));
        List<Maker> makers = new ArrayList<>(others.in(namespace, DaemonSet.class, DaemonSet::new, Maker::ofDaemonSet));
        makers.addAll(others.in(namespace, CronJob.class, CronJob::new, Maker::ofCronJob));
        cluster.workloads(namespace).forEach(it -> makers.add(Maker.of(it)));
        Set<String> known = makers.stream().map(Maker::uid).collect(Collectors.toSet());
        for (Maker maker : makers) {
            if (!known.contains(maker.parent())) {
                Template template = maker.template();
                checkRequests(seat, maker.kind(), maker.name(), template.shape().unrequested(), defaults);
                checkSize(seat, maker.kind(), maker.name(), template.request(defaults));
            }
        }
        // The template of any other controller is known only by the pods that it has made.
        for (SlimPod pod : cluster.pods.in(namespace)) {
            SlimPod.Owner owner =
                    Objects.requireNonNullElse(pod.controller(), new SlimPod.Owner("v1", "Pod", pod.name(), pod.uid()));
            if (!pod.terminating() && !known.contains(owner.uid())) {
                checkRequests(seat, owner.kind(), owner.name(), pod.unrequested(), defaults);
                checkSize(seat, owner.kind(), owner.name(), pod.request());
            }
        }
    }

    private void checkRequests(Seat seat, String kind, String name, List<String> unrequested, Resources defaults) {
        List<String> missing = unrequested.stream()
                .filter(it -> reading.capacity().has(it) && !defaults.has(it))
                .toList();
        if (!missing.isEmpty()) {
            report(
                    seat,
                    kind,
                    name,
                    "has a container that requests no %s, and no LimitRange fills that in"
                            .formatted(String.join(" or ", missing)),
                    "Add requests, or a LimitRange with a defaultRequest.");
        }
    }

    private void checkSize(Seat seat, String kind, String name, Resources pod) {
        for (String resource : reading.capacity().names()) {
            Optional<String> limit = Stream.iterate(
                            Optional.of(seat.member.tenant()),
                            Optional::isPresent,
                            it -> it.flatMap(Tenant::parent)
                                    .map(id -> reading.member(id).tenant()))
                    .flatMap(Optional::stream)
                    .filter(it -> pod.get(resource) > it.max().getOrDefault(resource, Long.MAX_VALUE))
                    .map(it -> "the max of tenant '%s', %s".formatted(it.id(), Findings.amount(it.max(), resource)))
                    .findFirst()
                    .or(() -> Optional.of(reading.capacity())
                            .filter(it -> pod.get(resource) > it.get(resource))
                            .map(it -> "the pool's capacity, " + Findings.amount(it, resource)));
            limit.ifPresent(it -> report(
                    seat,
                    kind,
                    name,
                    "requests %s for one pod, above %s".formatted(Findings.amount(pod, resource), it),
                    "Raise that limit, or request less."));
        }
    }

    private void report(Seat seat, String kind, String name, String fault, String wayOut) {
        String refused = kind.equals("Pod")
                ? "It would go on running, and be refused if it were created again"
                : "Its new pods would be refused";
        found.accept(new Finding(
                true, seat.namespace + "/" + name, "This %s %s. %s. %s".formatted(kind, fault, refused, wayOut)));
    }
}
