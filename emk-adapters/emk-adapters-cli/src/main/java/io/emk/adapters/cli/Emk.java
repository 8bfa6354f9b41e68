package io.emk.adapters.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.adapters.cli.console.Terminal;
import io.emk.adapters.cli.hosts.HostsCommand;
import io.emk.adapters.cli.placement.PlaceCommand;
import io.emk.adapters.cli.placement.ReplayEnclavesCommand;
import io.emk.adapters.cli.placement.ReplayPlacementCommand;
import io.emk.adapters.cli.ports.PortsCommand;
import io.emk.adapters.cli.quota.AllocateCommand;
import io.emk.adapters.cli.quota.CheckCommand;
import io.emk.adapters.cli.quota.ImportCommand;
import io.emk.adapters.cli.quota.ReplayQuotasCommand;
import io.emk.adapters.cli.ranking.RankCommand;
import io.emk.adapters.cli.ranking.WeightsCommand;
import io.emk.adapters.cli.spot.PricesCommand;
import io.emk.adapters.cli.spot.ReplaySpotCommand;
import io.emk.adapters.files.InputException;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.Resources;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code emk} command. It exits with 0, with 2 for bad input or usage, with 3 if a check fails, and with 1 for anything else. */
@Command(
        name = "emk",
        header = "Share one Kubernetes cluster among many tenants.",
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nExample:%n",
        footer = {"  emk allocate samples/tenants.yaml", "", "Each command has its own --help."})
public final class Emk {
    private static final List<Class<?>> COMMANDS = List.of(
            ImportCommand.class,
            CheckCommand.class,
            AllocateCommand.class,
            RankCommand.class,
            WeightsCommand.class,
            PlaceCommand.class,
            PortsCommand.class,
            PricesCommand.class,
            HostsCommand.class,
            ReplayCommand.class,
            OperatorCommand.class);
    private static final List<Class<?>> REPLAYS = List.of(
            ReplayQuotasCommand.class,
            ReplayPlacementCommand.class,
            ReplayEnclavesCommand.class,
            ReplaySpotCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Emk() {}

    /** Runs the command and exits. Output is UTF-8 in every locale. */
    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        System.exit(run(writerTo(FileDescriptor.out), writerTo(FileDescriptor.err), args));
    }

    /** Runs the command in this process, flushes both writers and returns the exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            int status = commandLine(List.of(args)).setOut(out).setErr(err).execute(args);
            if (out.checkError() && status == ExitCode.OK) {
                err.println("error: Standard output was closed or full before the whole result was written.");
                return ExitCode.SOFTWARE;
            }
            return status;
        } catch (OutOfMemoryError e) {
            err.println("error: Java ran out of memory. Give it more, for instance with JAVA_OPTS=-Xmx4g.");
            return ExitCode.SOFTWARE;
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static CommandLine commandLine(List<String> args) {
        CommandLine emk = new CommandLine(new Emk());
        String release = Objects.requireNonNullElse(Emk.class.getPackage().getImplementationVersion(), "(unpackaged)");
        emk.getCommandSpec().version("emk " + release);
        addChosen(emk, COMMANDS, args, 0);
        CommandLine replay = emk.getSubcommands().get("replay");
        if (replay != null) {
            addChosen(replay, REPLAYS, args, 1);
        }
        return emk.registerConverter(Resources.class, converter(Resources::parse))
                .registerConverter(
                        Duration.class, converter(text -> option(text).duration()))
                .registerConverter(Charset.class, converter(Emk::charset))
                .registerConverter(Instant.class, converter(text -> option(text).instant()))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler((e, unused) -> reportUsage(e))
                .setExecutionExceptionHandler((e, command, unused) -> reportFailure(e, command.getErr()));
    }

    // Inspecting a command loads every class in its signatures, so only the one that will run is added.
    private static void addChosen(CommandLine parent, List<Class<?>> commands, List<String> args, int position) {
        String name = position < args.size() ? args.get(position) : "";
        List<Class<?>> chosen = commands.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(name))
                .toList();
        (chosen.isEmpty() ? commands : chosen).forEach(parent::addSubcommand);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw option(name)
                    .refuse("no encoding has that name. Use one like windows-1252, Shift_JIS, GBK or UTF-16LE");
        }
    }

    private static Value option(String text) {
        return Value.ofOption("It", text);
    }

    private static <T> ITypeConverter<T> converter(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(String.valueOf(e.getMessage()));
            }
        };
    }

    private static int reportUsage(ParameterException e) {
        CommandLine command = e.getCommandLine();
        PrintWriter err = command.getErr();
        // picocli doubles the word in one of its messages.
        err.println("error: " + Terminal.safe(String.valueOf(e.getMessage()).replace("option option", "option")));
        if (!command.getSubcommands().isEmpty() && !(e instanceof UnmatchedArgumentException)) {
            command.usage(err);
        } else {
            UnmatchedArgumentException.printSuggestions(e, err);
            err.println("See '%s --help'.".formatted(command.getCommandSpec().qualifiedName()));
        }
        return ExitCode.USAGE;
    }

    private static int reportFailure(Exception e, PrintWriter err) {
        boolean badInput = e instanceof InputException || e instanceof IllegalArgumentException;
        err.println("error: " + Terminal.safe(Objects.requireNonNullElse(e.getMessage(), e.toString())));
        if (System.getenv("EMK_DEBUG") != null) {
            e.printStackTrace(err);
        } else if (!badInput) {
            err.println("Set EMK_DEBUG=1 to see where this happened.");
        }
        return badInput ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    private static PrintWriter writerTo(FileDescriptor stream) {
        return new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), 1 << 16));
    }
}
