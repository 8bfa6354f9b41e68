package io.emk.adapters.operator.quota;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.internal.TenantStatus;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusChangeTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();

    @ParameterizedTest(name = "{0} to {1}")
    @CsvSource(delimiter = '|', textBlock = """
            score: 0.5                  | score: 0.501                | true  | NONE
            score: 0.5                  | score: 0.51                 | true  | FIGURES
            quota: {cpu: 1000m}         | quota: {cpu: 1005m}         | true  | FIGURES
            quota: {cpu: 1000m}         | quota: {cpu: 1005m}         | false | NONE
            quota: {cpu: 1000m}         | quota: {cpu: 1020m}         | false | FIGURES
            quota: {cpu: 1}             | quota: {pods: 1}            | false | FIGURES
            used: {cpu: 1000m}          | used: {cpu: 1005m}          | false | FIGURES
            reason: 3Gi of headroom     | reason: 3071Mi of headroom  | true  | NONE
            reason: 3Gi of headroom     | reason: at its max of 3Gi   | true  | FIGURES
            conditions: [{reason: A}]   | conditions: [{reason: B}]   | true  | STATE
            """)
    void driftAloneIsNoChange(String published, String next, boolean exact, StatusChange change) {
        assertThat(StatusChange.between(status(published), status(next), exact)).isEqualTo(change);
    }

    private static TenantStatus status(String fields) {
        return YAML.unmarshal(fields, TenantStatus.class);
    }
}
