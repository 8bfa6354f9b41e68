package io.emk.adapters.spec.internal;

import io.emk.adapters.spec.internal.text.Field;
import io.emk.adapters.spec.internal.text.Names;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes, on a bound spec, the checks that an API server makes from its CRD. Both come from the same annotations. */
public final class Schema {
    private static final Map<String, Predicate<String>> PATTERNS = new ConcurrentHashMap<>();
    private static final ClassValue<List<java.lang.reflect.Field>> DECLARATIONS = new ClassValue<>() {
        @Override
        protected List<java.lang.reflect.Field> computeValue(Class<?> type) {
            return Stream.<Class<?>>iterate(type, it -> it.getName().startsWith("io.emk."), Class::getSuperclass)
                    .flatMap(it -> Stream.of(it.getDeclaredFields()))
                    .filter(it -> !Modifier.isStatic(it.getModifiers()) && it.trySetAccessible())
                    .toList();
        }
    };

    private Schema() {}

    /** Throws {@link FieldException} for the first field that the server would refuse. */
    public static void check(Field place, Object spec) {
        for (java.lang.reflect.Field declared : DECLARATIONS.get(spec.getClass())) {
            Object value;
            try {
                value = declared.get(spec);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
            Field field = place.at(declared.getName(), value);
            if (value != null) {
                checkValue(field, value, declared);
            } else if (declared.isAnnotationPresent(Required.class)) {
                throw field.error(field.subject() + " is missing. Give it a value.");
            }
        }
    }

    private static void checkValue(Field field, Object value, java.lang.reflect.Field declared) {
        if (value instanceof List<?> items) {
            checkSize(field, items.size(), "entries", declared);
            IntStream.range(0, items.size()).forEach(i -> check(field.at(i), items.get(i)));
        } else if (value instanceof Map<?, ?> entries) {
            entries.forEach((key, entry) -> checkValue(field.at(key, entry), entry, declared));
        } else if (value instanceof String text) {
            checkSize(field, text.codePointCount(0, text.length()), "characters", declared);
            Optional.ofNullable(declared.getAnnotation(Pattern.class))
                    .ifPresent(it -> checkSpelling(field, text, it.value()));
        } else if (value instanceof Number number) {
            checkRange(field, number.doubleValue(), declared);
        } else if (value instanceof Figure figure && figure.written() instanceof Number number) {
            checkRange(field, number.doubleValue(), declared);
        } else if (value instanceof Figure || value instanceof Quantity) {
            checkSpelling(field, value.toString(), value instanceof Figure ? Figure.PATTERN : Quantity.PATTERN);
        } else {
            check(field, value);
        }
    }

    private static void checkSpelling(Field field, String text, String pattern) {
        // In the server's dialect, $ does not match before a last line end.
        if (!PATTERNS.computeIfAbsent(
                        pattern,
                        it -> java.util.regex.Pattern.compile(it.replaceFirst("\\$$", "\\\\z"))
                                .asPredicate())
                .test(text)) {
            String advice = pattern.matches("\\^\\([\\w|]+\\)\\$")
                    ? Names.offer(
                            text, List.of(pattern.replaceAll("[^\\w|]", "").split("\\|", -1)))
                    : "Make it match " + pattern;
            throw field.error("%s is '%s', which the API server refuses. %s"
                    .formatted(field.subject(), Names.shorten(text), advice));
        }
    }

    private static void checkSize(Field field, int size, String unit, java.lang.reflect.Field declared) {
        Size allowed = declared.getAnnotation(Size.class);
        if (allowed != null && (size < allowed.min() || size > allowed.max())) {
            throw field.error("%s has %d %s. Give %s."
                    .formatted(
                            field.subject(),
                            size,
                            unit,
                            size < allowed.min() ? "at least " + allowed.min() : "at most " + allowed.max()));
        }
    }

    private static void checkRange(Field field, double number, java.lang.reflect.Field declared) {
        Min min = declared.getAnnotation(Min.class);
        Max max = declared.getAnnotation(Max.class);
        if (min != null && (min.inclusive() ? number < min.value() : number <= min.value())) {
            throw field.refuse(
                    "that is too small. Use %s %s".formatted(min.inclusive() ? "at least" : "more than", min.value()));
        }
        if (max != null && number > max.value()) {
            throw field.refuse("that is too large. Use at most " + max.value());
        }
    }
}
