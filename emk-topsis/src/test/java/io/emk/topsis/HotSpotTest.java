package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HotSpotTest {
    @Test
    void tellsAFlagAndNothingOfOneThatDoesNotExist() {
        assertThat(HotSpot.isOn("UseFMA")).isPresent();
        assertThat(HotSpot.isOn("PrintCompilation")).contains(false);
        assertThat(HotSpot.isOn("NoSuchFlag")).isEmpty();
    }
}
