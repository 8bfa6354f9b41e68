package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.PodShape;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.adapters.spec.internal.TenantSpec;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the workloads of a namespace whose pods no quota of the pool would ever admit. */
record RefusedPods(Inspection inspection, Seat seat) {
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

    void check() {
        String namespace = seat.namespace;
        ClusterView cluster = inspection.cluster;
        TenantSpec.Isolation isolation = seat.member.isolation();
        Resources defaults = cluster.defaultRequests(namespace)
                .max(isolation == null ? Resources.NONE : isolation.defaultRequests(Field.SPEC));
        List<Maker> makers = new ArrayList<>(inspection.in(namespace, DaemonSet.class, Maker::ofDaemonSet));
        makers.addAll(inspection.in(namespace, CronJob.class, Maker::ofCronJob));
        cluster.workloads(namespace).forEach(it -> makers.add(Maker.of(it)));
        Set<String> known = makers.stream().map(Maker::uid).collect(Collectors.toSet());
        for (Maker maker : makers) {
            if (!known.contains(maker.parent())) {
                PodShape pod = maker.template().shape();
                checkRequests(maker.kind(), maker.name(), pod.unrequested(), defaults);
                checkSize(maker.kind(), maker.name(), pod.request(defaults));
            }
        }
        // The template of any other controller is known only by the pods that it has made.
        for (SlimPod pod : cluster.pods.in(namespace)) {
            SlimPod.Owner owner = pod.owner();
            if (!pod.terminating() && !known.contains(owner.uid())) {
                checkRequests(owner.kind(), owner.name(), pod.unrequested(), defaults);
                checkSize(owner.kind(), owner.name(), pod.request());
            }
        }
    }

    private void checkRequests(String kind, String name, List<String> unrequested, Resources defaults) {
        String missing = unrequested.stream()
                .filter(it -> inspection.reading.capacity().has(it) && !defaults.has(it))
                .collect(Collectors.joining(" or "));
        if (!missing.isEmpty()) {
            String fault = "has a container that requests no %s, and no LimitRange fills that in".formatted(missing);
            report(kind, name, fault, "Add requests, or a LimitRange with a defaultRequest.");
        }
    }

    private void checkSize(String kind, String name, Resources pod) {
        for (String resource : inspection.reading.capacity().names()) {
            limitBelow(pod.get(resource), resource)
                    .map(it -> "requests %s for one pod, above %s".formatted(Findings.amount(pod, resource), it))
                    .ifPresent(fault -> report(kind, name, fault, "Raise that limit, or request less."));
        }
    }

    /** Names the nearest limit that is less than an amount: the tenant's, a parent's or the pool's. */
    private Optional<String> limitBelow(long amount, String resource) {
        Resources capacity = inspection.reading.capacity();
        return Stream.concat(Stream.of(seat.member.tenant()), inspection.reading.parentsOf(seat.member).stream())
                .filter(it -> amount > it.max().getOrDefault(resource, Long.MAX_VALUE))
                .map(it -> "the max of tenant '%s', %s".formatted(it.id(), Findings.amount(it.max(), resource)))
                .findFirst()
                .or(() -> amount > capacity.get(resource)
                        ? Optional.of("the pool's capacity, " + Findings.amount(capacity, resource))
                        : Optional.empty());
    }

    private void report(String kind, String name, String fault, String wayOut) {
        String refused = kind.equals("Pod")
                ? "It would go on running, and be refused if it were created again"
                : "Its new pods would be refused";
        inspection.report(true, seat.namespace + "/" + name, "This %s %s. %s. %s", kind, fault, refused, wayOut);
    }
}
