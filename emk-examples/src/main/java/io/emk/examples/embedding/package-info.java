/** Small programs that embed EMK. */
@NullMarked
package io.emk.examples.embedding;

import org.jspecify.annotations.NullMarked;
