package io.emk.adapters.kubernetes.quota;

/**
 * Why a tenant or a pool does not get what it declares, in the form of a condition.
 *
 * @param reason one CamelCase word
 * @param message the cause and a way out
 */
public record Problem(String reason, String message) {}
