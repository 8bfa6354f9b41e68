package io.emk.model.types.node;

import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a pod asks of a node, and what it means for its neighbours there. Immutable. */
public final class PodRequest {
    /** The resource that counts the pods on a node. */
    public static final String PODS = "pods";

    private final String namespace;
    private final String name;
    private final String tenant;
    private final Resources requests;
    private final Resources footprint;
    private final List<Requirement> nodeSelector;
    private final List<List<Requirement>> affinityTerms;
    private final List<Taint.Toleration> tolerations;
    private final boolean sharesStorage;
    private final boolean nodeAgent;
    private final List<String> uncheckedConstraints;
    private final List<String> preferences;
    private final Set<String> fromDeviceClasses;

    private PodRequest(Builder builder) {
        namespace = builder.namespace;
        name = builder.name;
        tenant = builder.tenant == null ? builder.namespace : builder.tenant;
        requests = builder.requests;
        footprint = requests.with(PODS, 1);
        nodeSelector = builder.nodeSelector.entrySet().stream()
                .map(label -> new Requirement(label.getKey(), Requirement.Operator.IN, List.of(label.getValue())))
                .toList();
        affinityTerms = List.copyOf(builder.affinityTerms);
        tolerations = List.copyOf(builder.tolerations);
        sharesStorage = builder.sharesStorage;
        nodeAgent = builder.nodeAgent;
        uncheckedConstraints = List.copyOf(builder.uncheckedConstraints);
        preferences = List.copyOf(builder.preferences);
        fromDeviceClasses = builder.fromDeviceClasses;
    }

    /**
     * Starts a pod that asks for nothing and can run anywhere.
     *
     * @throws IllegalArgumentException if the namespace or the name is blank
     */
    public static Builder builder(String namespace, String name) {
        return new Builder(namespace, name);
    }

    /** Returns the pod's namespace. */
    public String namespace() {
        return namespace;
    }

    /** Returns the pod's name. */
    public String name() {
        return name;
    }

    /** Returns {@code namespace/name}. */
    public String id() {
        return namespace + "/" + name;
    }

    /** Returns who owns the pod: its namespace, unless a tenant was stated. */
    public String tenant() {
        return tenant;
    }

    /** Returns what the scheduler reserves for the pod, all containers together. */
    public Resources requests() {
        return requests;
    }

    /** Returns the requests and one {@link #PODS}: what the pod adds to a node's use. */
    public Resources footprint() {
        return footprint;
    }

    /** Returns the conditions of {@code spec.nodeSelector}, all of which must hold. */
    public List<Requirement> nodeSelector() {
        return nodeSelector;
    }

    /** Returns the terms of the required node affinity. If there are any, all conditions of one must hold. */
    public List<List<Requirement>> affinityTerms() {
        return affinityTerms;
    }

    /** Returns whether one of the pod's tolerations matches the taint. */
    public boolean tolerates(Taint taint) {
        for (Taint.Toleration toleration : tolerations) {
            if (toleration.tolerates(taint)) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the pod mounts a host path or a volume that other pods can mount. */
    public boolean sharesStorage() {
        return sharesStorage;
    }

    /** Returns whether the pod belongs to its node, as a DaemonSet's or a static pod does, and not to a tenant. */
    public boolean nodeAgent() {
        return nodeAgent;
    }

    /** Returns the pod's hard constraints that neither {@link ClusterNode#fits} nor a {@link ClusterNode.Layout} checks. */
    public List<String> uncheckedConstraints() {
        return uncheckedConstraints;
    }

    /** Returns the pod's soft wishes, such as {@code preferred node affinity}, which only kube-scheduler weighs. */
    public List<String> preferences() {
        return preferences;
    }

    /**
     * Returns whether a DeviceClass can supply the resource. A node that lists none of it may then still have such
     * devices, which {@link ClusterNode#fits} does not count.
     */
    public boolean mayComeFromDeviceClass(String resource) {
        return fromDeviceClasses.contains(resource);
    }

    @Override
    public String toString() {
        return id() + " (" + requests + ")";
    }

    /** Collects the parts of a {@link PodRequest}. Not thread-safe. */
    public static final class Builder {
        private final String namespace;
        private final String name;
        private @Nullable String tenant;
        private Resources requests = Resources.NONE;
        private final Map<String, String> nodeSelector = new TreeMap<>();
        private final List<List<Requirement>> affinityTerms = new ArrayList<>();
        private final List<Taint.Toleration> tolerations = new ArrayList<>();
        private boolean sharesStorage;
        private boolean nodeAgent;
        private final List<String> uncheckedConstraints = new ArrayList<>();
        private final List<String> preferences = new ArrayList<>();
        private Set<String> fromDeviceClasses = Set.of();

        private Builder(String namespace, String name) {
            if (namespace.isBlank() || name.isBlank()) {
                throw new IllegalArgumentException(
                        "A pod is called '%s/%s'. Give it a namespace and a name.".formatted(namespace, name));
            }
            this.namespace = namespace;
            this.name = name;
        }

        /** Sets the owner, for a tenant that has several namespaces. */
        public Builder tenant(String tenant) {
            this.tenant = tenant;
            return this;
        }

        /** Sets the requests of the whole pod. */
        public Builder requests(Resources requests) {
            this.requests = requests;
            return this;
        }

        /** Adds labels that the node must have. */
        public Builder nodeSelector(Map<String, String> labels) {
            nodeSelector.putAll(labels);
            return this;
        }

        /** Adds a term of required node affinity. As in Kubernetes, an empty term matches no node. */
        public Builder affinityTerm(List<Requirement> conditions) {
            affinityTerms.add(List.copyOf(conditions));
            return this;
        }

        /** Adds a toleration. */
        public Builder toleration(Taint.Toleration toleration) {
            tolerations.add(toleration);
            return this;
        }

        /** States whether the pod mounts a host path or a shared volume. */
        public Builder sharesStorage(boolean shares) {
            sharesStorage = shares;
            return this;
        }

        /** States whether the pod is a DaemonSet's or a static pod. */
        public Builder nodeAgent(boolean agent) {
            nodeAgent = agent;
            return this;
        }

        /** Names a hard constraint that only kube-scheduler can check. */
        public Builder uncheckedConstraint(String constraint) {
            uncheckedConstraints.add(constraint);
            return this;
        }

        /** Names a soft wish that only kube-scheduler weighs. */
        public Builder preference(String preference) {
            preferences.add(preference);
            return this;
        }

        /** Names the resources that a DeviceClass can supply. */
        public Builder fromDeviceClasses(Set<String> resources) {
            fromDeviceClasses = Set.copyOf(resources);
            return this;
        }

        /** Returns the pod's request. */
        public PodRequest build() {
            return new PodRequest(this);
        }
    }
}
