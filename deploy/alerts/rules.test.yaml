# promtool test rules deploy/alerts/rules.test.yaml
# Each alert has one series that must fire, and a brief trouble that must not.
rule_files: [rules.yaml]
tests:
- name: tenants that wait
  interval: 1m
  input_series:
  - {series: 'emk_tenant_floor_unmet_seconds{pool="main",tenant="shop"}', values: 0+60x70}
  - {series: 'emk_tenant_floor_unmet_seconds{pool="main",tenant="brief"}', values: 0+60x4 stale}
  - {series: 'emk_tenant_blocked_seconds{pool="main",tenant="batch"}', values: 0+60x70}
  - {series: 'emk_tenant_blocked_seconds{pool="main",tenant="brief"}', values: 0+60x58 stale}
  alert_rule_test:
  - {alertname: EmkFloorUnmet, eval_time: 5m}
  - alertname: EmkFloorUnmet
    eval_time: 6m
    exp_alerts:
    - exp_labels: {severity: critical, pool: main, tenant: shop}
      exp_annotations: {summary: Tenant shop has waited over 5 minutes for pods that its floor covers. Its status says why.}
  - {alertname: EmkTenantBlocked, eval_time: 60m}
  - alertname: EmkTenantBlocked
    eval_time: 61m
    exp_alerts:
    - exp_labels: {severity: warning, pool: main, tenant: batch}
      exp_annotations: {summary: Tenant batch has had pods refused for over an hour. Its status says what binds it.}
- name: a change of leader, then two standbys, then a leader, then no replica
  interval: 1m
  input_series:
  - {series: 'emk_leader{pod="a"}', values: 1x4 0x19 stale}
  - {series: 'emk_leader{pod="b"}', values: 0x5 1x3 0x9 1x4 stale}
  alert_rule_test:
  - {alertname: EmkNoLeader, eval_time: 5m}
  - {alertname: EmkNoLeader, eval_time: 8m}
  - alertname: EmkNoLeader
    eval_time: 13m
    exp_alerts: &no-leader
    - exp_labels: {severity: critical}
      exp_annotations: {summary: "No replica of EMK leads. Limits hold, and no quota is raised."}
  - {alertname: EmkNoLeader, eval_time: 22m}
  - {alertname: EmkNoLeader, eval_time: 28m, exp_alerts: *no-leader}
- name: failures
  interval: 1m
  input_series:
  - {series: 'emk_quota_write_failures_total{pool="main"}', values: 0 1x9 2x9 3x9}
  - {series: 'emk_quota_write_failures_total{pool="once"}', values: 0 1x30}
  - {series: 'apiserver_admission_webhook_fail_open_count{name="quotas.emk.io"}', values: 0+5x30}
  - {series: 'apiserver_admission_webhook_fail_open_count{name="ports.emk.io"}', values: 0 40x30}
  - {series: 'apiserver_admission_webhook_fail_open_count{name="other.example.com"}', values: 0+5x30}
  - {series: 'emk_admission_registered{pod="leader"}', values: 0x30}
  - {series: 'emk_admission_registered{pod="standby"}', values: 0x30}
  - {series: 'emk_leader{pod="leader"}', values: 1x30}
  - {series: 'emk_leader{pod="standby"}', values: 0x30}
  - {series: 'emk_pool_usable{pool="main"}', values: 1 0x30}
  - {series: 'emk_pool_usable{pool="once"}', values: 1x5 0 0 1x30}
  alert_rule_test:
  - alertname: EmkWritesFailing
    eval_time: 22m
    exp_alerts:
    - exp_labels: {severity: warning, pool: main}
      exp_annotations: {summary: Quotas of pool main keep failing to be written. Its condition TenantsReady quotes the API server.}
  - alertname: EmkWebhookFailingOpen
    eval_time: 11m
    exp_alerts:
    - exp_labels: {severity: warning, name: quotas.emk.io}
      exp_annotations: {summary: "The API server cannot call quotas.emk.io, so requests may be refused although there is room."}
  - alertname: EmkWebhookNotRegistered
    eval_time: 11m
    exp_alerts:
    - exp_labels: {severity: warning, pod: leader}
      exp_annotations: {summary: "The API server does not call the pod webhook, so pods may be refused although there is room."}
  - alertname: EmkPoolUnusable
    eval_time: 7m
    exp_alerts:
    - exp_labels: {severity: critical, pool: main}
      exp_annotations: {summary: "Pool main cannot be planned, so its quotas are frozen. Its condition Ready says why."}
