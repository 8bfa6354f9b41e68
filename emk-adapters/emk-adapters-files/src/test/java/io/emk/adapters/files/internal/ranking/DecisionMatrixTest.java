package io.emk.adapters.files.internal.ranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecisionMatrixTest {
    private static final String CLEAN = "id,price,cpu~a,0.05,2~b,0.19,4~c,0.36,16";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "No,id,price,cpu~1,a,0.05,2~2,b,0.19,4~3,c,0.36,16",
                "#,machine,price,cpu~1,a,0.05,2~2,b,0.19,4~3,c,0.36,16~,Total,0.6,22",
                "No.,machine,price,cpu~7,a,0.05,2~2,b,0.19,4~9,c,0.36,16",
                ",machine,price,cpu~0,a,0.05,2~1,b,0.19,4~2,c,0.36,16",
                "id,price,cpu,Nr~a,0.05,2,3~b,0.19,4,1~c,0.36,16,2",
                CLEAN + "~sum,0.6,22",
                CLEAN + "~Summe,0.60,22",
                CLEAN + "~合計,,22",
                CLEAN + "~Average,0.2,7.3",
                CLEAN + "~Total:,0.2,22",
                CLEAN + "~Total,0.6,22~Mean,0.2,7.33",
                "id,price,cpu~a,R$0.05,2~b,R$ 0.19,4~c,0.36 BRL,16",
                "id,price,cpu~a,$0.05,2000m~b,0.19,4~c,US$0.36,16 cores"
            })
    void givesTheCleanResult(String table) {
        assertThat(read(table)).usingRecursiveComparison().isEqualTo(read(CLEAN));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ~Yhteensä,0.6,22          | line 5: The row 'Yhteensä' may be a total
            ~Keskiarvo,0.2,7.333      | line 5: The row 'Keskiarvo' may be a total or an average
            ~Total,0.7,25             | may be a total
            ~Average,0.19,4           | may be a total or an average
            ~weights,3,1              | --weights
            ~painot,0.75,0.25         | --weights
            ~d,¥950,1~e,$7,1          | line 6: price of 'e' is '$7': its column has both ¥ and USD
            ~#d,1,1                   | put a space after the #
            """)
    void aDoubtfulRowIsRefused(String rows, String message) {
        assertThatThrownBy(() -> read(CLEAN + rows)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,price (USD)~a,1~b,€2                         | both USD and EUR
            id,uptime~a,99.9%~b,0.995                       | '0.995': it has no unit
            id,latency~a,50~b,1.2s                          | '50': it has no unit
            id,latency~a,50ms~b,1.2s~c,70                   | '70': it has no unit
            Järjestys,id,cpu~1,a,2~2,b,8~3,c,4              | 'Järjestys' may only number the rows
            id,Yes,No~a,10,7~b,3,12                         | rename it
            a,1,2~b,3,4                                     | Add a header
            price,cpu~0.1,2~0.2,4                           | may be ids or a criterion
            """)
    void aDoubtfulColumnIsRefused(String table, String message) {
        assertThatThrownBy(() -> read(table)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,price,cpu~Shell,1.71,40~BP,1.69,35~Total,1.65,38",
                "id,price,cpu~small,0.05,2~medium,0.10,4~large,0.15,6",
                "id,price,cpu~a,10,7~b,10,7~c,10,7",
                "id,age,score~ada,30,7~bo,25,9~max,28,8",
                "id,x,y~a,0.9,0.2~b,0.3,0.8~c,0.6,0.4",
                "id,cpu,latency~a,1,38~b,2,24ms~c,3,12ms"
            })
    void aRealLastRowStays(String table) {
        assertThat(read(table).ids()).hasSize(3);
    }

    @Test
    void millicoresBesideCoresAreCores() {
        assertThat(read("id,CPU~a,500m~b,2").columns()[0]).containsExactly(0.5, 2);
    }

    @Test
    void ordinaryTablesAreHardlyEverRefused() {
        Random random = new Random(3);
        int refused = 0;
        for (int i = 0; i < 3000; i++) {
            int top = List.of(5, 10, 100).get(i % 3);
            StringBuilder table = new StringBuilder("id,x,y,z");
            for (char id = 'a', last = (char) ('c' + random.nextInt(5)); id <= last; id++) {
                table.append("~%s,%d,%d,%d"
                        .formatted(id, 1 + random.nextInt(top), 1 + random.nextInt(top), 1 + random.nextInt(top)));
            }
            try {
                assertThat(read(table.toString()).ids())
                        .hasSize(table.toString().split("~", -1).length - 1);
            } catch (InputException doubtful) {
                refused++;
            }
        }
        assertThat(refused).isLessThan(10);
    }

    private static DecisionMatrix read(String table) {
        return DecisionMatrix.read(Input.of("m.csv", table.replace('~', '\n')));
    }
}
