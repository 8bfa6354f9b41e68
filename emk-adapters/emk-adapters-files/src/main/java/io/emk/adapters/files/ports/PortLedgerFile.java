package io.emk.adapters.files.ports;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import io.emk.adapters.files.internal.AtomicFile;
import io.emk.model.types.port.PortLedger;
import io.emk.model.types.port.PortLedgerStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Keeps the ledgers of all groups in one plain text file, which is replaced atomically. Writers take turns through a
 * second file beside it, whose name ends in {@code .lock}.
 *
 * <p>A missing file holds no claims. A damaged one, or one of a later format, makes every method throw {@link
 * InputException} with the line, and is never overwritten.
 */
public final class PortLedgerFile implements PortLedgerStore {
    // A file lock belongs to the whole process, so threads need one of their own.
    private static final Object WRITERS = new Object();

    private final Path path;

    /** Uses a file, which need not exist yet. Its folder must exist by the first save. */
    public PortLedgerFile(Path path) {
        this.path = path.toAbsolutePath();
    }

    /**
     * Returns the ledgers in a ledger file's text, ordered by group.
     *
     * @throws InputException if the text is damaged or of a later format
     */
    public static List<PortLedger> read(Input input) {
        return List.copyOf(LedgerText.parse(input).ledgers().values());
    }

    @Override
    public PortLedger load(String group) {
        LedgerText stored = stored();
        return stored.ledgers()
                .getOrDefault(
                        group,
                        PortLedger.builder(group).version(version(stored)).build());
    }

    @Override
    public List<PortLedger> loadAll() {
        return List.copyOf(stored().ledgers().values());
    }

    @Override
    public boolean save(PortLedger ledger) {
        AtomicFile.requireWritable(path);
        synchronized (WRITERS) {
            try (FileChannel turn = FileChannel.open(lockFile(), CREATE, WRITE)) {
                turn.lock(); // Closing the channel releases it.
                LedgerText stored = stored();
                if (!version(stored).equals(ledger.version())) {
                    return false;
                }
                SortedMap<String, PortLedger> ledgers = new TreeMap<>(stored.ledgers());
                ledgers.put(ledger.group(), ledger);
                AtomicFile.write(path, new LedgerText(stored.revision() + 1, ledgers).format());
                return true;
            } catch (IOException e) {
                throw new UncheckedIOException("%s could not be locked: %s.".formatted(path, e.getMessage()), e);
            }
        }
    }

    private Path lockFile() throws IOException {
        return Path.of((Files.exists(path) ? path.toRealPath() : path) + ".lock");
    }

    // Not !exists, which is also true of a file that we may not look at.
    private LedgerText stored() {
        return Files.notExists(path)
                ? new LedgerText(-1, new TreeMap<>())
                : LedgerText.parse(Input.read(path, warning -> {}));
    }

    private static String version(LedgerText stored) {
        return stored.revision() < 0 ? "" : Long.toString(stored.revision());
    }
}
