package io.emk.bench.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.model.types.Resources;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The objects of a large cluster, as JSON. Each tenant runs two Deployments of seven pods, each with two old ReplicaSets, and
 * every fourth has a disruption budget. There is a node for every two tenants, with two system pods on it.
 *
 * <p>Every hundredth tenant is an owner, whose floor covers two pods more than it runs. The nodes have room for one more pod
 * for every ten tenants.
 */
record Population(int tenants) {
    static final int APPS = 2;
    static final int REPLICAS = 7;
    static final int OWNER_EVERY = 100;
    static final int OWNER_CLAIM = 2;
    static final int SYSTEM_PODS = 2;
    static final Resources POD = Resources.parse("cpu=500m,memory=1Gi");

    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final String EMK = "emk.io/v1alpha1";
    private static final String CREATED = "2020-01-01T00:00:00Z";
    private static final Map<?, ?> SPEC =
            JSON.unmarshal(Population.class.getResourceAsStream("pod-spec.json"), Map.class);
    private static final Map<?, ?> STATUS = JSON.unmarshal(
            """
            {"phase": "Running", "qosClass": "Burstable", "hostIP": "10.0.0.1", "podIP": "10.1.0.1", "startTime": "%s",
             "conditions": [%s],
             "containerStatuses": [{"name": "app", "ready": true, "started": true, "restartCount": 0,
               "image": "registry.example.com/team/app:1.42.7", "imageID": "registry.example.com/team/app@sha256:%s",
               "containerID": "containerd://%3$s", "state": {"running": {"startedAt": "%1$s"}}, "lastState": {},
               "resources": {"requests": {"cpu": "500m", "memory": "1Gi"}, "limits": {"memory": "1Gi"}}}]}
            """.formatted(
                    CREATED,
                    Stream.of("PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled")
                            .map(it -> "{\"type\":\"%s\",\"status\":\"True\",\"lastTransitionTime\":\"%s\"}"
                                    .formatted(it, CREATED))
                            .collect(Collectors.joining(",")),
                    "0f".repeat(32)),
            Map.class);
    private static final String SPEC_TEXT = JSON.asJson(SPEC);
    private static final String STATUS_TEXT = JSON.asJson(STATUS);
    private static final String MANAGED_FIELDS =
            "[%s,%s]".formatted(managedBy("controller", "spec", SPEC), managedBy("kubelet", "status", STATUS));

    /**
     * An object, whose text is made only when it is needed.
     *
     * @param metadata further members of its metadata, each with a comma before it
     * @param body its further members, each with a comma before it
     */
    record Item(String apiVersion, String kind, String namespace, String name, String metadata, Supplier<String> body) {
        /** Takes JSON that may have single quotes. */
        static Item of(String apiVersion, String kind, String namespace, String name, String metadata, String body) {
            String text = json(body);
            return new Item(apiVersion, kind, namespace, name, json(metadata), () -> text);
        }

        String plural() {
            return kind.toLowerCase(Locale.ROOT) + "s";
        }

        String uid() {
            return UUID.nameUUIDFromBytes((kind + namespace + name).getBytes(UTF_8))
                    .toString();
        }

        /** Returns it as an API server sends it. */
        String stored(long version) {
            return text(",\"uid\":\"" + uid() + "\",\"generation\":1,\"creationTimestamp\":\"" + CREATED
                    + "\",\"resourceVersion\":\"" + version + "\""
                    + (kind.equals("Pod") ? ",\"managedFields\":" + MANAGED_FIELDS : ""));
        }

        String text(String ofTheServer) {
            return "{\"apiVersion\":\"" + apiVersion + "\",\"kind\":\"" + kind + "\",\"metadata\":{\"name\":\"" + name
                    + "\""
                    + (namespace.isEmpty() ? "" : ",\"namespace\":\"" + namespace + "\"") + ofTheServer + metadata + "}"
                    + body.get() + "}";
        }
    }

    int nodes() {
        return tenants / 2;
    }

    int pods() {
        return tenants * APPS * REPLICAS + nodes() * SYSTEM_PODS;
    }

    int sparePods() {
        return tenants / 10;
    }

    static String namespaceOf(int tenant) {
        return "tenant-t" + tenant;
    }

    Item pool(String fields) {
        return Item.of(EMK, "EMK", "", "main", "", ",'spec':{'mode':'Enforce','tenantSelector':{}," + fields + "}");
    }

    Stream<Item> namespaces() {
        String labels = ",'labels':{'kubernetes.io/metadata.name':'%s'}";
        return each(tenants, t -> Item.of("v1", "Namespace", "", namespaceOf(t), labels.formatted(namespaceOf(t)), ""));
    }

    Stream<Item> tenantResources() {
        String floor = ",'min':" + quantities(POD.times(APPS * REPLICAS + OWNER_CLAIM));
        return each(tenants, t -> {
            String spec = ",'spec':{'cpuRequest':%s,'priority':%s%s}"
                    .formatted(1 + t % 16, t % 11, t % OWNER_EVERY == 0 ? floor : "");
            return Item.of(EMK, "Tenant", "", "t" + t, "", spec);
        });
    }

    Stream<Item> nodeObjects() {
        String labels = ",'labels':{'kubernetes.io/hostname':'node-%s','kubernetes.io/os':'linux',"
                + "'kubernetes.io/arch':'amd64','topology.kubernetes.io/zone':'zone-%s'}";
        return each(nodes(), n -> {
            Resources room =
                    POD.times(pods() / nodes() + (n < sparePods() ? 1 : 0)).with("pods", 110);
            String status = ",'status':{'conditions':[{'type':'Ready','status':'True'}],'allocatable':%s}"
                    .formatted(quantities(room));
            return Item.of("v1", "Node", "", "node-" + n, labels.formatted(n, n % 3), status);
        });
    }

    /** Without {@code owned}, the pods are bare, so that a real garbage collector leaves them alone. */
    Stream<Item> podObjects(boolean owned) {
        Stream<Item> ofTenants = each(tenants * APPS * REPLICAS, i -> {
            int tenant = i / (APPS * REPLICAS);
            int app = i / REPLICAS % APPS;
            String owner = owned ? ownedBy(replicaSet(tenant, app, 3)) : "";
            return pod(
                    namespaceOf(tenant),
                    "app%d-6d5f8c7b93-%05d".formatted(app, i % REPLICAS),
                    labelsOf(tenant, app) + owner,
                    i % nodes());
        });
        return Stream.concat(
                ofTenants, each(nodes() * SYSTEM_PODS, i -> pod("kube-system", "agent-" + i, "", i % nodes())));
    }

    Stream<Item> workloads() {
        return IntStream.range(0, tenants * APPS)
                .boxed()
                .flatMap(i -> Stream.concat(
                        Stream.of(deployment(i / APPS, i % APPS)),
                        each(3, old -> replicaSet(i / APPS, i % APPS, old + 1))));
    }

    Stream<Item> budgets() {
        String body = ",'spec':{'maxUnavailable':1,'selector':{'matchLabels':{'app':'app0'}}},'status':{"
                + "'observedGeneration':1,'disruptionsAllowed':1,'currentHealthy':7,'desiredHealthy':6,'expectedPods':7}";
        return each(
                tenants / 4, i -> Item.of("policy/v1", "PodDisruptionBudget", namespaceOf(4 * i), "app0", "", body));
    }

    static Item pod(String namespace, String name, String metadata, int node) {
        Supplier<String> body = () -> ",\"spec\":{\"nodeName\":\"node-" + node + "\"," + SPEC_TEXT.substring(1)
                + ",\"status\":" + STATUS_TEXT;
        return new Item("v1", "Pod", namespace, name, metadata, body);
    }

    private static Item deployment(int tenant, int app) {
        String strategy = json(",'spec':{'strategy':{'rollingUpdate':{'maxSurge':'25%','maxUnavailable':'25%'}},");
        Supplier<String> body = () -> strategy + template(tenant, app, REPLICAS);
        return new Item("apps/v1", "Deployment", namespaceOf(tenant), "app" + app, "", body);
    }

    private static Item replicaSet(int tenant, int app, int revision) {
        String name = "app" + app + "-6d5f8c7b9" + revision;
        String metadata = json(",'annotations':{'deployment.kubernetes.io/revision':'" + revision + "'}")
                + ownedBy(deployment(tenant, app));
        Supplier<String> body = () -> ",\"spec\":{" + template(tenant, app, revision == 3 ? REPLICAS : 0);
        return new Item("apps/v1", "ReplicaSet", namespaceOf(tenant), name, metadata, body);
    }

    private static String template(int tenant, int app, int replicas) {
        return json("'replicas':" + replicas + ",'template':{'metadata':{'name':''") + labelsOf(tenant, app)
                + "},\"spec\":" + SPEC_TEXT + "}}";
    }

    private static String labelsOf(int tenant, int app) {
        return json(",'labels':{'app':'app" + app + "','team':'t" + tenant
                + "','tier':'backend','version':'1.42.7','pod-template-hash':'"
                + Integer.toHexString(31 * tenant + app + 0x6d5f8c7b) + "'}");
    }

    private static String ownedBy(Item owner) {
        return json(",'ownerReferences':[{'apiVersion':'apps/v1','kind':'" + owner.kind() + "','name':'" + owner.name()
                + "','uid':'" + owner.uid() + "','controller':true}]");
    }

    private static String quantities(Resources amounts) {
        return JSON.asJson(amounts.toQuantities());
    }

    private static String managedBy(String manager, String part, Object value) {
        return json("{'manager':'%s','operation':'Update','apiVersion':'v1','fieldsType':'FieldsV1','fieldsV1':%s}")
                .formatted(manager, JSON.asJson(Map.of("f:" + part, fieldsOf(value))));
    }

    /** Mirrors a value as {@code managedFields} does, which makes up about half of a pod. */
    private static Map<String, Object> fieldsOf(Object value) {
        Map<String, Object> fields = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> members) {
            members.forEach((name, member) -> fields.put("f:" + name, fieldsOf(member)));
        } else if (value instanceof List<?> items) {
            items.stream()
                    .filter(Map.class::isInstance)
                    .forEach(it -> fields.put("k:{\"name\":\"" + fields.size() + "\"}", fieldsOf(it)));
        }
        return fields;
    }

    private static Stream<Item> each(int count, IntFunction<Item> item) {
        return IntStream.range(0, count).mapToObj(item);
    }

    private static String json(String withSingleQuotes) {
        return withSingleQuotes.replace('\'', '"');
    }
}
