package io.emk.adapters.files.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.files.Input;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentsTest {
    @Test
    void unwrapsListsAcrossDocuments() {
        List<Document> manifests = new ArrayList<>();
        Documents.forEachManifest(Input.of("m.yaml", """
                ---
                kind: List
                items:
                - {kind: Tenant}
                ---
                # nothing
                ---
                apiVersion: v1
                kind: PodList
                items: [{metadata: {name: p}}]
                """), manifests::add);

        assertThat(manifests).extracting(node -> node.get("kind").text()).containsExactly("Tenant", "Pod");
        assertThat(manifests.get(1).get("metadata", "name").line()).isEqualTo(10);
    }

    @Test
    void resolvesAnchorsAndMergeKeys() {
        Document document = yaml("a: &base {cpu: 1, memory: 1Gi}\nb: {cpu: 2, <<: *base}\nc: *base");

        assertThat(document.get("b").json()).hasToString("{\"cpu\":2,\"memory\":\"1Gi\"}");
        assertThat(document.get("c", "cpu").subject()).isEqualTo("c.cpu");
    }

    @Test
    void yamlAndJsonGiveTheSameTree() {
        String json = "{\"a\":[1,2.50,\"3\",true,null,\"007\",\"no\"]}";

        assertThat(yaml("a: [1, 2.50, '3', true, ~, 007, no]").json()).hasToString(json);
        assertThat(yaml(json.replace(",", ",\n\t")).json()).hasToString(json);
        assertThat(yaml("{a: [1, 2.50, '3', true, ~, 007, no]}").json()).hasToString(json);
    }

    @Test
    void errorsNameTheLineAndTheField() {
        Document spec = yaml("spec:\n  tenants:\n  - id: a\n    priorty: 3\n").get("spec");

        assertThatThrownBy(() -> spec.get("tenants").items().get(0).allowOnly("id", "priority"))
                .hasMessage(
                        "m.yaml, line 4: The field 'spec.tenants[0].priorty' is not known. Did you mean 'priority'?");
        assertThatThrownBy(() -> spec.get("mode").text()).hasMessageContaining("line 1: spec.mode is missing");
        assertThatThrownBy(() -> spec.get("tenants").text()).hasMessageContaining("spec.tenants is a list");
        assertThatThrownBy(() -> yaml("a: 1\na: 2")).hasMessageContaining("line 2: The field 'a' is also on line 1");
        assertThatThrownBy(() -> yaml("a:\n\tb: 2")).hasMessageContaining("line 2: This is not valid YAML");
        assertThatThrownBy(() -> Documents.read(Input.of("m.json", "{\n\"a\": 1")))
                .hasMessageContaining("line 2: This is not valid JSON");
    }

    @Test
    void everyValueOfJsonHasItsOwnLine() {
        Document list = Documents.single(Input.of("m.json", "[1,\n1,\n0.5,\ntrue,\ntrue,\n\"a\",\n{}]"));

        assertThat(list.items()).extracting(Document::line).containsExactly(1L, 2L, 3L, 4L, 5L, 6L, 7L);
        assertThatThrownBy(() -> Documents.read(Input.of("m.json", "{\"a\": 1,\n\"a\": 2}")))
                .hasMessageContaining("line 2")
                .hasMessageContaining("Duplicate field 'a'");
    }

    @Test
    void refusesNestingAndAliasesPastTheLimits() {
        StringBuilder doubling = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 60; i++) {
            doubling.append("a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(i, i - 1));
        }

        assertThatThrownBy(() -> yaml(doubling.toString())).hasMessageContaining("Aliases expand");
        assertThatThrownBy(() -> yaml("[".repeat(100_000))).hasMessageContaining("nested deeper");
        assertThatThrownBy(() -> yaml("a: " + "[".repeat(100_000))).hasMessageContaining("nested deeper");
        assertThatThrownBy(() -> yaml("a: " + "x".repeat(Limits.YAML_LINE_CHARACTERS)))
                .hasMessageContaining("limit of 16777216 characters");
        assertThatThrownBy(() -> yaml("a: &a [*a]")).hasMessageContaining("no anchor");
    }

    @Test
    void tellsDocumentsFromTablesWithoutAFileName() {
        assertThat(Documents.areIn(Input.of("-", "# note\nkind: EMK"))).isTrue();
        assertThat(Documents.areIn(Input.of("-", "id,cpu\na,1"))).isFalse();
    }

    private static Document yaml(String text) {
        return Documents.single(Input.of("m.yaml", text));
    }
}
