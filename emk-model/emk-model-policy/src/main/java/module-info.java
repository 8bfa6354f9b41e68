/** The five decisions, and plain fair shares. */
module io.emk.model.policy {
    requires transitive io.emk.model.types;
    requires transitive io.emk.topsis;
    requires static org.jspecify;

    exports io.emk.model.policy;
    exports io.emk.model.policy.hosts;
    exports io.emk.model.policy.placement;
    exports io.emk.model.policy.placement.enclave;
    exports io.emk.model.policy.ports;
    exports io.emk.model.policy.quota;
    exports io.emk.model.policy.shares;
    exports io.emk.model.policy.spot;
}
