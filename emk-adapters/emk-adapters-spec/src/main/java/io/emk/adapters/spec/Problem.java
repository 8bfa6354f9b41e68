package io.emk.adapters.spec;

/**
 * Why a resource, or a tenant in one, does not get what it declares, in the form of a condition.
 *
 * @param reason one CamelCase word
 * @param message the cause and a way out
 */
public record Problem(String reason, String message) {}
