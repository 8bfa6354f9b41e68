package io.emk.adapters.spec.internal.text;

import java.util.Currency;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Recognises the currency beside a number. */
public final class Currencies {
    private static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
            .map(Currency::getCurrencyCode)
            .collect(Collectors.toUnmodifiableSet());
    private static final Map<String, String> SIGNS = Map.of(
            "$", "USD", "US$", "USD", "€", "EUR", "£", "GBP", "R$", "BRL", "₹", "INR", "zł", "PLN", "Kč", "CZK", "円",
            "¥", "元", "¥");
    private static final Pattern SIGN = Pattern.compile("[A-Z]{0,3}\\p{Sc}");

    /** What may stand before a number. */
    static final String PATTERN = SIGN.pattern() + "|(?=[A-Z]{3} )(?:" + String.join("|", CODES) + ")";

    private Currencies() {}

    /** Returns a currency's ISO code, or its sign where several currencies share that, or nothing for other text. */
    public static String code(String text) {
        if (text.isEmpty() || CODES.contains(text)) {
            return text;
        }
        String code = SIGNS.get(text);
        if (code != null) {
            return code;
        }
        return Character.getType(text.charAt(text.length() - 1)) == Character.CURRENCY_SYMBOL
                        && SIGN.matcher(text).matches()
                ? text
                : "";
    }
}
