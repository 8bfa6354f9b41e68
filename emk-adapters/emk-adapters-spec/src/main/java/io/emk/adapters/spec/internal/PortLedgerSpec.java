package io.emk.adapters.spec.internal;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortLedger;
import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A ledger, field for field as in YAML. Unknown fields are ignored, so that a later format is refused by its number. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public final class PortLedgerSpec {
    private static final int FORMAT = 1;

    @JsonPropertyDescription("The version of this layout. EMK leaves a ledger of any other alone.")
    @Required
    public int format;

    @JsonPropertyDescription("The value of the label emk.io/ports on the group's namespaces.")
    @Required
    public String group = "";

    @JsonPropertyDescription("The claims, by port and then oldest first.")
    public List<Claim> claims = List.of();

    /** Returns the stored form of a ledger. */
    public static PortLedgerSpec of(PortLedger ledger) {
        PortLedgerSpec spec = new PortLedgerSpec();
        spec.format = FORMAT;
        spec.group = ledger.group();
        spec.claims = ledger.claims().stream().map(Claim::of).toList();
        return spec;
    }

    /** Returns the ledger, or throws {@link IllegalArgumentException} if it is damaged or of another format. */
    public PortLedger toLedger(String version) {
        if (format != FORMAT) {
            throw new IllegalArgumentException("The format is %d, and this EMK reads %d. Use the release that wrote it."
                    .formatted(format, FORMAT));
        }
        PortLedger.Builder ledger = PortLedger.builder(group).version(version);
        for (int i = 0; i < claims.size(); i++) {
            try {
                ledger.add(claims.get(i).toClaim());
            } catch (IllegalArgumentException e) {
                throw Field.SPEC.at("claims").at(i).error("spec.claims[%d]: %s".formatted(i, e.getMessage()));
            }
        }
        return ledger.build();
    }

    /** An entry of {@code claims}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    @JsonIgnoreProperties(ignoreUnknown = true)
    public static final class Claim {
        @JsonPropertyDescription("The node port that the Service asked for.")
        @Required
        @Min(1)
        @Max(65535)
        public int port;

        @JsonPropertyDescription("The place among the port's claims. A later claim has a higher one.")
        @Required
        @Min(1)
        public long order;

        @JsonPropertyDescription("pending, holding, yielded or waiting.")
        @Required
        public String state = "";

        @JsonPropertyDescription("The Service's namespace.")
        @Required
        public String namespace = "";

        @JsonPropertyDescription("The Service's name.")
        @Required
        public String name = "";

        @JsonPropertyDescription("NodePort or LoadBalancer.")
        @Required
        public String type = "";

        @JsonPropertyDescription("The Service's UID. A pending claim has none.")
        public @Nullable String uid;

        @JsonPropertyDescription("The spare port on which a yielded or waiting Service is.")
        @Min(1)
        @Max(65535)
        public @Nullable Integer spare;

        @JsonPropertyDescription("Where moves that were recorded, but not yet seen to happen, would put the Service.")
        public @Nullable List<Integer> targets;

        @JsonPropertyDescription("When the claim reached its state, like 2025-04-01T09:00:00Z.")
        @Required
        public String since = "";

        private static Claim of(PortClaim from) {
            Claim claim = new Claim();
            claim.port = from.port();
            claim.order = from.order();
            claim.state = from.state().toString();
            claim.namespace = from.service().namespace();
            claim.name = from.service().name();
            claim.type = from.type().toString();
            claim.uid = from.uid().orElse(null);
            claim.spare = from.isParked() ? from.spare() : null;
            claim.targets = from.targets().isEmpty() ? null : from.targets();
            claim.since = from.since().toString();
            return claim;
        }

        private PortClaim toClaim() {
            PortClaim.Builder claim = PortClaim.builder(port, new ServiceId(namespace, name))
                    .order(order)
                    .state(PortClaim.State.parse(state))
                    .type(PortService.Type.parse(type))
                    .spare(spare == null ? 0 : spare)
                    .targets(targets == null ? List.of() : targets)
                    .since(Value.ofOption("since", since).instant());
            return (uid == null ? claim : claim.uid(uid)).build();
        }
    }
}
