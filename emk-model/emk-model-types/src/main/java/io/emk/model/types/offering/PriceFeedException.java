package io.emk.model.types.offering;

/** A {@link PriceFeed} gave no usable answer. The message holds no key, so it may be logged or shown in a status. */
public final class PriceFeedException extends RuntimeException {
    /** Takes no cause, since an HTTP client's own exception may quote an address with a key in it. */
    public PriceFeedException(String message) {
        super(message);
    }
}
