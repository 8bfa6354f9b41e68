package io.emk.adapters.cli.placement;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelException;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelOptionalLibrary;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload.Unary;
import dev.cel.runtime.CelRuntime;
import io.emk.adapters.kubernetes.placement.PlacementSnapshotReader;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.resource.v1.Device;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceAttribute;
import java.lang.module.ModuleDescriptor.Version;
import java.math.BigDecimal;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates device selectors, with the variable {@code device} and the quantities and versions that Kubernetes adds to CEL. */
final class CelSelectors implements PlacementSnapshotReader.DeviceSelectors {
    private final Map<String, CelRuntime.Program> programs = new HashMap<>();

    @Override
    public boolean matches(String expression, String driver, Device device) {
        try {
            CelRuntime.Program program = programs.get(expression);
            if (program == null) {
                program = Environment.CEL.createProgram(
                        Environment.CEL.compile(expression).getAst());
                programs.put(expression, program);
            }
            Map<String, Object> variable = Map.of(
                    "driver", driver,
                    "allowMultipleAllocations", Boolean.TRUE.equals(device.getAllowMultipleAllocations()),
                    "attributes", byDomain(driver, device.getAttributes(), CelSelectors::valueOf),
                    "capacity", byDomain(driver, device.getCapacity(), it -> amount(it.getValue())));
            if (program.eval(Map.of("device", variable)) instanceof Boolean verdict) {
                return verdict;
            }
            throw new IllegalArgumentException("'%s' is neither true nor false".formatted(expression));
        } catch (CelException e) {
            throw new IllegalArgumentException(
                    "'%s': %s"
                            .formatted(
                                    expression,
                                    String.valueOf(e.getMessage())
                                            .lines()
                                            .findFirst()
                                            .orElse("")),
                    e);
        }
    }

    /** A name with no domain has the driver's. A domain that the device lacks reads as empty, and is no error. */
    private static <T> Map<String, Map<String, Object>> byDomain(
            String driver, Map<String, T> named, Function<T, Object> value) {
        Map<String, Map<String, Object>> domains = new HashMap<>();
        named.forEach((name, stated) -> {
            int slash = name.indexOf('/');
            domains.computeIfAbsent(slash < 0 ? driver : name.substring(0, slash), first -> new HashMap<>())
                    .put(name.substring(slash + 1), value.apply(stated));
        });
        return new AbstractMap<>() {
            @Override
            public Set<Entry<String, Map<String, Object>>> entrySet() {
                return domains.entrySet();
            }

            @Override
            public Map<String, Object> get(Object domain) {
                return domains.getOrDefault(domain, Map.of());
            }
        };
    }

    private static Object valueOf(DeviceAttribute attribute) {
        return attribute.getVersion() != null
                ? version(attribute.getVersion())
                : Stream.<Object>of(attribute.getBool(), attribute.getInt(), attribute.getString())
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse("");
    }

    private static Amount amount(@Nullable Quantity quantity) {
        return new Amount(quantity == null ? BigDecimal.ZERO : quantity.getNumericalAmount());
    }

    /** What follows a plus names the build, which does not count in a comparison. */
    private static Version version(String text) {
        return Version.parse(text.split("\\+", -1)[0]);
    }

    private record Amount(BigDecimal value) {
        Amount {
            value = value.stripTrailingZeros();
        }
    }

    /** A class of its own, so that CEL is loaded only for a cluster that has devices. */
    private static final class Environment {
        static final Cel CEL = create();

        private Environment() {}

        private static Cel create() {
            CelOptions options = CelOptions.current()
                    .enableHeterogeneousNumericComparisons(true)
                    .comprehensionMaxIterations(100_000)
                    .build();
            CelBuilder cel = CelFactory.plannerCelBuilder()
                    .setOptions(options)
                    .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                    .addCompilerLibraries(
                            CelExtensions.bindings(),
                            CelExtensions.strings(),
                            CelExtensions.sets(),
                            CelOptionalLibrary.INSTANCE)
                    .addRuntimeLibraries(CelExtensions.strings(), CelExtensions.sets(), CelOptionalLibrary.INSTANCE)
                    .addVar("device", SimpleType.DYN);
            parser(cel, "quantity", text -> amount(new Quantity(text)));
            parser(cel, "semver", CelSelectors::version);
            comparison(cel, "compareTo", order -> (long) Integer.signum(order));
            comparison(cel, "isGreaterThan", order -> order > 0);
            comparison(cel, "isLessThan", order -> order < 0);
            accessor(cel, "sign", Amount.class, it -> (long) it.value().signum());
            accessor(cel, "isInteger", Amount.class, it -> it.value().scale() <= 0);
            accessor(cel, "asInteger", Amount.class, it -> it.value().longValueExact());
            accessor(cel, "asApproximateFloat", Amount.class, it -> it.value().doubleValue());
            accessor(cel, "major", Version.class, it -> part(it, 0));
            accessor(cel, "minor", Version.class, it -> part(it, 1));
            accessor(cel, "patch", Version.class, it -> part(it, 2));
            return cel.build();
        }

        private static long part(Version version, int index) {
            return Long.parseLong(version.toString().split("[.-]", -1)[index]);
        }

        private static void parser(CelBuilder cel, String name, Unary<String> parse) {
            declare(cel, name, CelOverloadDecl.newGlobalOverload(name, SimpleType.DYN, SimpleType.STRING));
            cel.addFunctionBindings(CelFunctionBinding.from(name, String.class, parse));
        }

        private static <T> void accessor(CelBuilder cel, String name, Class<T> type, Unary<T> read) {
            declare(cel, name, CelOverloadDecl.newMemberOverload(name, SimpleType.DYN, SimpleType.DYN));
            cel.addFunctionBindings(CelFunctionBinding.from(name, type, read));
        }

        private static void comparison(CelBuilder cel, String name, Unary<Integer> verdict) {
            declare(cel, name, CelOverloadDecl.newMemberOverload(name, SimpleType.DYN, SimpleType.DYN, SimpleType.DYN));
            cel.addFunctionBindings(CelFunctionBinding.from(
                    name, Object.class, Object.class, (left, right) -> verdict.apply(compare(left, right))));
        }

        private static int compare(Object left, Object right) {
            if (left instanceof Amount one && right instanceof Amount other) {
                return one.value().compareTo(other.value());
            }
            if (left instanceof Version one && right instanceof Version other) {
                return one.compareTo(other);
            }
            throw new IllegalArgumentException("Only two quantities or two versions can be compared so.");
        }

        private static void declare(CelBuilder cel, String name, CelOverloadDecl overload) {
            cel.addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(name, overload));
        }
    }
}
