package io.emk.adapters.aws;

import io.emk.model.types.offering.PriceFeedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Pages through a reply. The SDK's own paginator has been known to repeat a page for ever. */
final class Pages {
    private static final int MOST = 1000;

    private Pages() {}

    /** Fetches until the token is missing, empty or one that came before. The first call gets null. */
    static <P> List<P> all(Function<@Nullable String, P> fetch, Function<P, @Nullable String> nextToken) {
        List<P> pages = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        String token = null;
        do {
            if (pages.size() == MOST) {
                throw new PriceFeedException("AWS sent more than " + MOST + " pages. Ask for fewer instance types.");
            }
            P page = fetch.apply(token);
            pages.add(page);
            token = nextToken.apply(page);
        } while (token != null && !token.isEmpty() && seen.add(token));
        return pages;
    }
}
