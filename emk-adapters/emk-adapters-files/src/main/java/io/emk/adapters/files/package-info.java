/**
 * The one layer through which EMK reads files. Open an {@link io.emk.adapters.files.Input}, then read it as a
 * {@link io.emk.adapters.files.CsvTable} or as {@link io.emk.adapters.files.Documents}. Whatever is wrong with it is an
 * {@link io.emk.adapters.files.InputException} that names the place.
 */
@NullMarked
package io.emk.adapters.files;

import org.jspecify.annotations.NullMarked;
