package io.github.validatedcsv.internal.counts;

/**
 * What counts are kept under.
 *
 * @param read a digest of the read's paths, name and contract
 * @param files tells apart loads of it that listed different files
 */
public record CountsKey(String read, int files) {}
