package io.emk.adapters.kubernetes.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.emk.adapters.spec.internal.EmkSpec;
import io.emk.adapters.spec.internal.ResourceNames;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.ScoringCriterion;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Qos;
import io.emk.model.types.tenant.Tenant;
import io.emk.topsis.FairnessComposite;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecsTest {
    private static final ObjectMapper YAML = new YAMLMapper();

    @Test
    void theStoredPoolOpensWithEveryField() throws IOException {
        EmkSpec spec = stored(0, EmkResource.class).getSpec();

        QuotaSettings settings = spec.settings().build();

        assertThat(settings)
                .returns(QuotaSettings.Policy.SCORE_PROPORTIONAL, QuotaSettings::policy)
                .returns(QuotaSettings.Sharing.DOMINANT, QuotaSettings::sharing)
                .returns(QuotaSettings.Reclaim.ATTRITION, QuotaSettings::reclaim)
                .returns(FairnessComposite.weighted(0, 1, 3), QuotaSettings::fairness)
                .returns(5.0, QuotaSettings::scoreBoost)
                .returns(Resources.parse("cpu=4"), QuotaSettings::scoreScale)
                .returns(Duration.ofDays(7), QuotaSettings::usageHalfLife)
                .returns(Duration.ofSeconds(90), QuotaSettings::metricsMaxAge)
                .returns(0.1, QuotaSettings::hysteresis)
                .returns(50, QuotaSettings::writeBudget);
        assertThat(settings.scoring().criteria())
                .containsExactly(ScoringCriterion.of("priority", 3).within(0, 100), ScoringCriterion.of("qos", 1));
        assertThat(settings.qos().of(10, 1, 90)).isCloseTo(0.5, within(1e-12));
        assertThat(spec.tenants
                        .get(0)
                        .tenant("retail", Field.SPEC, ResourceNames.KUBERNETES)
                        .requests())
                .isEqualTo(Resources.parse("cpu=8,memory=16Gi,disk=100Gi"));
    }

    @Test
    void theStoredTenantOpensWithEveryField() throws IOException {
        assertThat(stored(1, TenantResource.class).getSpec().tenant("search", Field.SPEC, ResourceNames.KUBERNETES))
                .isEqualTo(Tenant.builder("search")
                        .namespace("search")
                        .requests(Resources.parse("cpu=24,nvidia.com/gpu=2"))
                        .min(Resources.parse("cpu=4"))
                        .max(Resources.parse("cpu=32"))
                        .weight(2)
                        .priority(3)
                        .qos(Qos.of(50, 800, 99.9))
                        .parent("retail")
                        .build());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            criteria: [{name: priority, min: 0}] | only one of min and max
            criteria: [{name: colour}]           | colour
            qos: {latency: {loosest: 5}}         | qos.latency
            scoreScale: {memory: 512m}           | spec.scoreScale.memory
            usageHalfLife: 0s                    | usageHalfLife
            """)
    void whatTheSchemaCannotRefuseIsNamed(String spec, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EmkPoolsTest.pool("p", spec).getSpec().settings())
                .withMessageContaining(message);
    }

    /** Reads strictly, and checks that writing it back loses nothing. */
    private static <T> T stored(int index, Class<T> kind) throws IOException {
        try (InputStream in = SpecsTest.class.getResourceAsStream("v1alpha1.yaml")) {
            List<JsonNode> documents =
                    YAML.readerFor(JsonNode.class).<JsonNode>readValues(in).readAll();
            T resource = YAML.treeToValue(documents.get(index), kind);
            assertThat(YAML.readTree(YAML.writeValueAsString(resource))).isEqualTo(documents.get(index));
            return resource;
        }
    }
}
