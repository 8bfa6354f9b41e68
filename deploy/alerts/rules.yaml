# Prometheus rules. List this file under rule_files, or set monitoring.alerts in the chart.
groups:
- name: emk
  rules:
  - alert: EmkFloorUnmet
    expr: max by (pool, tenant) (emk_tenant_floor_unmet_seconds) > 300
    labels: {severity: critical}
    annotations:
      summary: Tenant {{ $labels.tenant }} has waited over 5 minutes for pods that its floor covers. Its status says why.
  - alert: EmkTenantBlocked
    expr: max by (pool, tenant) (emk_tenant_blocked_seconds) > 3600
    labels: {severity: warning}
    annotations:
      summary: Tenant {{ $labels.tenant }} has had pods refused for over an hour. Its status says what binds it.
  - alert: EmkNoLeader
    # There is no series at all while every replica is down.
    expr: absent(emk_leader == 1)
    for: 2m
    labels: {severity: critical}
    annotations:
      summary: No replica of EMK leads. Limits hold, and no quota is raised.
  - alert: EmkWritesFailing
    # A quota that keeps failing is tried every 10 minutes, so the window is longer than that, and the wait longer still.
    expr: sum by (pool) (increase(emk_quota_write_failures_total[15m])) > 0
    for: 20m
    labels: {severity: warning}
    annotations:
      summary: Quotas of pool {{ $labels.pool }} keep failing to be written. Its condition TenantsReady quotes the API server.
  - alert: EmkWebhookFailingOpen
    # The API server's own count, since EMK cannot count calls that do not reach it. A change of leader is too brief to fire.
    expr: sum by (name) (increase(apiserver_admission_webhook_fail_open_count{name=~"(quotas|ports)\\.emk\\.io"}[5m])) > 0
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: The API server cannot call {{ $labels.name }}, so requests may be refused although there is room.
  - alert: EmkWebhookNotRegistered
    expr: emk_admission_registered == 0 and emk_leader == 1
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: The API server does not call the pod webhook, so pods may be refused although there is room.
  - alert: EmkPoolUnusable
    expr: min by (pool) (emk_pool_usable) == 0
    for: 5m
    labels: {severity: critical}
    annotations:
      summary: Pool {{ $labels.pool }} cannot be planned, so its quotas are frozen. Its condition Ready says why.
