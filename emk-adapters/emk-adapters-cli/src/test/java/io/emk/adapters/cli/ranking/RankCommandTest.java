package io.emk.adapters.cli.ranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RankCommandTest {
    private static final String MATRIX = "id,gain,price\nc,0,10\nb,10,0\na,10,0\nd,5,5\n";

    @Test
    void jsonKeepsInputOrderAndTiesShareARank() {
        JsonNode result =
                rank(MATRIX, "--directions=benefit,cost", "--output=json").json();

        assertThat(result.get("kernel").asText()).isEqualTo("vector");
        assertThat(result.findValuesAsText("id")).containsExactly("c", "b", "a", "d");
        assertThat(result.findValuesAsText("rank")).containsExactly("4", "1", "1", "3");
    }

    @Test
    void theTableIsBestFirst() {
        assertThat(rank(MATRIX, "--directions=benefit,cost").out()).isEqualToNormalizingNewlines("""
                RANK  ID   SCORE
                   1  a   1.0000
                   1  b   1.0000
                   3  d   0.5000
                   4  c   0.0000
                """);
    }

    @Test
    void boundsFixTheScale() {
        JsonNode result = rank("id,x\na,3\n", "--bounds=0:10", "--output=json").json();

        assertThat(result.findValue("score").asDouble()).isCloseTo(0.3, within(1e-12));
    }

    @Test
    void weightsDirectionsAndBoundsTakeNames() {
        assertThat(rank(MATRIX, "--weights=Price=3,gain=2", "--directions=price=cost", "--bounds=price=0:9,gain=0:8"))
                .isEqualTo(rank(MATRIX, "--weights=2,3", "--directions=benefit,cost", "--bounds=0:8,0:9"));
        assertThat(rank(MATRIX, "--weights=price=3")).isEqualTo(rank(MATRIX, "--weights=1,3"));
        assertThat(rank(MATRIX, "--bounds=price=0:6")).isEqualTo(rank(MATRIX.replace("c,0,10", "c,0,6")));
        rank(MATRIX, "--weights=prise=3").assertRefused("'prise'", "Did you mean 'price'?");
        rank(MATRIX, "--weights=price=3,1").assertRefused("'1' names no column");
        rank(MATRIX, "--weights=price=3,PRICE=1").assertRefused("'price' twice");
        rank(MATRIX, "--weights=price=80%").assertRefused("leaves out gain");
    }

    @Test
    void eachMethodRanksAndExplains() {
        String table = "id,x,y,z\na,4,3,2\nb,3,2,4\nc,5,1,3\n";
        JsonNode flows =
                rank(table, "--method=promethee", "--weights=5,3,2", "-o=json").json();
        JsonNode sums = rank(table, "--method=weighted-sum", "--weights=5,3,2", "-o=json")
                .json();

        assertThat(flows.findValuesAsText("rank")).containsExactly("2", "3", "1");
        assertThat(flows.findValue("netFlow").asDouble()).isCloseTo(0.1, within(1e-12));
        assertThat(sums.findValue("score").asDouble()).isCloseTo(0.55, within(1e-12));
        assertThat(rank(table, "--method=VIKOR", "--explain=a", "--sensitivity").out())
                .contains("Its regrets add up to 0.5000");
        rank(table, "--method=vicor").assertRefused("'vicor'");
        rank(table, "--method=vikor", "--normalization=sum").assertRefused("VIKOR", "SUM");
    }

    @Test
    void unitsWithinAColumnAreConverted() {
        assertThat(rank("id,t,up\na,50ms,99.9%\nb,1.2s,99%\nc,300ms,90%\n").out())
                .isEqualTo(rank("id,t,up\na,50,99.9\nb,1200,99\nc,300,90\n").out());
        assertThat(rank("id,cpu\na,500m\nb,2\n")).isEqualTo(rank("id,cpu\na,0.5\nb,2\n"));
        rank("id,size\na,5Gi\nb,2s\n").assertRefused("line 3", "one unit");
    }

    @Test
    void idsMayStandAnywhereAndNotesAreIgnored() {
        assertThat(rank("x,Remarks,id\n1,ok,a\n2,,b\n# 3,gone,c\n")).isEqualTo(rank("id,x\na,1\nb,2\n"));
        rank("price,x\n0.5,1\n0.7,2\n").assertRefused("'price' may be ids or a criterion");
        rank("id,x\na,1\n#b,2\n").assertRefused("line 3", "put a space after the #");
        rank("id,x\n,ms\na,1\n").assertRefused("line 2", "row of units");
    }

    @Test
    void explainsAScoreAndItsStability() {
        assertThat(rank(MATRIX, "--explain=d").out()).contains("d ranks", "TO ANTI-IDEAL", "Its lead over");
        assertThat(rank(MATRIX, "--directions=benefit,cost", "--weights=critic", "--wobble=50%", "-o=json")
                        .json()
                        .findValuesAsText("holds"))
                .containsOnly("1.0");
    }

    @Test
    void aNameStaysTextOnATerminalAndInASpreadsheet() {
        String matrix = "id,x\n=1+1,2\n\"a\u001b[2J\nb\",1\n";

        assertThat(rank(matrix).out()).contains("a\\u001b[2J\\nb").doesNotContain("\u001b");
        assertThat(rank(matrix, "--output=csv").out()).isEqualTo("id,score,rank\n'=1+1,1.0,1\na [2J b,0.0,2\n");
    }

    @Test
    void badInputNamesThePlaceAndTheValue() {
        rank("id,x\na,1\nb,NaN\n").assertRefused("standard input, line 3", "x of 'b' is 'NaN'");
        rank("id,x\na,1\na,2\n").assertRefused("line 3", "'a'", "line 2");
        rank("id,x\n").assertRefused("no rows");
        rank(MATRIX, "--weights=1").assertRefused("1 values", "2 columns");
        rank(MATRIX, "--weights=1,-2").assertRefused("price", "-2");
        rank(MATRIX, "--weights=0,0").assertRefused("all 0");
        rank(MATRIX, "--directions=benefit,cots").assertRefused("'cots'");
        rank(MATRIX, "--normalization=fixed").assertRefused("--bounds");
        rank(MATRIX, "--explain=z").assertRefused("'z'");
        EmkRun.of("rank", "absent.csv").assertRefused("absent.csv: There is no such file");
    }

    @Test
    void weightsComeFromHalfATableOfJudgements() {
        JsonNode result = EmkRun.withInput(",a,b\na,,1/3\nb,,\n", "weights", "-", "--method=ahp", "-o=json")
                .json();

        assertThat(result.findValue("weight").asDouble()).isCloseTo(0.25, within(1e-12));
        assertThat(EmkRun.of("weights", EmkRun.sample("judgements.csv"), "--method=ahp")
                        .out())
                .contains("Consistency ratio: 0.0");
    }

    private static EmkRun rank(String matrix, String... options) {
        return EmkRun.withInput(
                matrix,
                Stream.concat(Stream.of("rank", "-"), Stream.of(options)).toArray());
    }
}
