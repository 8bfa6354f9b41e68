package io.emk.adapters.files.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.adapters.files.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Replaces a file so that a reader, or a crash, sees the old content or the new and never a part. */
public final class AtomicFile {
    private AtomicFile() {}

    /**
     * Writes text as UTF-8, keeping an existing file's permissions and following a symbolic link to it.
     *
     * @throws InputException if the path is a folder, or its folder is missing or not writable
     * @throws UncheckedIOException if writing fails; the old content is then untouched
     */
    public static void write(Path path, String text) {
        requireWritable(path);
        try {
            if (Files.exists(path) && !Files.isRegularFile(path)) {
                // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
                Files.write(path, text.getBytes(UTF_8));
            } else {
                replace(Files.exists(path) ? path.toRealPath() : path.toAbsolutePath(), text);
            }
        } catch (AccessDeniedException e) {
            throw new InputException(path.toString(), 0, "Writing here is not allowed. Choose another folder.");
        } catch (IOException e) {
            throw new UncheckedIOException("%s could not be written: %s.".formatted(path, e.getMessage()), e);
        }
    }

    /**
     * Checks a path before long work whose result will go there.
     *
     * @throws InputException if the path is a folder or its folder is missing
     */
    public static void requireWritable(Path path) {
        Path folder = path.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(path)) {
            throw new InputException(path.toString(), 0, "This is a folder. Name a file in it.");
        }
        if (!Files.isDirectory(folder)) {
            throw new InputException(path.toString(), 0, "Its folder does not exist. Create the folder first.");
        }
    }

    private static void replace(Path target, String text) throws IOException {
        Path draft = target.resolveSibling(".emk-" + UUID.randomUUID() + ".tmp");
        try {
            try (FileChannel out = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (old != null && Files.exists(target)) {
                    Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
                }
                for (ByteBuffer rest = ByteBuffer.wrap(text.getBytes(UTF_8)); rest.hasRemaining(); ) {
                    out.write(rest);
                }
                out.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
