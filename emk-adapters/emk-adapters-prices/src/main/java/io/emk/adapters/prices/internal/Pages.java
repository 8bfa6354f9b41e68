package io.emk.adapters.prices.internal;

import io.emk.model.types.offering.PriceFeedException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Pages through a cloud's reply. Services, and the AWS SDK's own paginator, have been known to repeat a page for ever. */
public final class Pages {
    /** More than any real catalogue has. */
    private static final int MOST = 1000;

    /** Reads the page of a token, which is null for the first, and returns the token of the next. */
    public interface Reader {
        @Nullable
        String read(@Nullable String token);
    }

    private Pages() {}

    /** Reads until the next token is missing, empty or one that came before. */
    public static void readAll(String service, Reader reader) {
        Set<String> seen = new HashSet<>();
        for (String token = reader.read(null);
                token != null && !token.isEmpty() && seen.add(token);
                token = reader.read(token)) {
            if (seen.size() == MOST) {
                throw new PriceFeedException("%s sent more than %d pages.".formatted(service, MOST));
            }
        }
    }
}
