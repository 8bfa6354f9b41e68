/** The one layer through which EMK parses files: {@link io.emk.adapters.files.internal.CsvTable} and {@link
 * io.emk.adapters.files.internal.Documents}. Not part of the API. */
@NullMarked
package io.emk.adapters.files.internal;

import org.jspecify.annotations.NullMarked;
