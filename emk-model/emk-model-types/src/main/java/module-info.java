/** Resource amounts, tenants, nodes, the port ledger, offerings and hosts. */
module io.emk.model.types {
    requires static org.jspecify;

    exports io.emk.model.types;
    exports io.emk.model.types.host;
    exports io.emk.model.types.node;
    exports io.emk.model.types.offering;
    exports io.emk.model.types.port;
    exports io.emk.model.types.tenant;
}
