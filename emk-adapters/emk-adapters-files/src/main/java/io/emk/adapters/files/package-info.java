/**
 * Reads and stores EMK's files. Open an {@link io.emk.adapters.files.Input}, and hand it to a reader in one of the
 * packages below. Whatever is wrong with it is an {@link io.emk.adapters.files.InputException} that names the place.
 */
@NullMarked
package io.emk.adapters.files;

import org.jspecify.annotations.NullMarked;
