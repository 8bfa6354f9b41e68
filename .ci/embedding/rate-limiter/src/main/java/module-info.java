module limiter {
    requires io.emk.model.policy;
}
