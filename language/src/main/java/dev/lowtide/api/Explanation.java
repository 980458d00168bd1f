package dev.lowtide.api;

/**
 * A check, and a page that shows every rewrite of its kernel.
 *
 * @param result the check, at whose wrong step the page opens if it found one
 * @param html one file that needs no network
 */
public record Explanation(CheckResult result, String html) {}
