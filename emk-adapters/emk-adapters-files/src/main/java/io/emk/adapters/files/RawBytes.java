package io.emk.adapters.files;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** Fetches the bytes of a file within the size limit, and unpacks gzip. */
final class RawBytes {
    static final int LIMIT = 512 << 20;

    private RawBytes() {}

    static byte[] read(Path path) {
        String name = path.toString();
        if (Files.isDirectory(path)) {
            throw new InputException(name, 0, "This is a folder. Name a file in it.");
        }
        try {
            if (Files.isRegularFile(path)) {
                requireWithinLimit(name, Files.size(path));
                return unpack(name, Files.readAllBytes(path));
            }
            try (InputStream pipe = Files.newInputStream(path)) {
                return read(name, pipe);
            }
        } catch (NoSuchFileException e) {
            throw new InputException(name, 0, "There is no such file. Check the path.");
        } catch (AccessDeniedException e) {
            throw new InputException(name, 0, "Reading it is not allowed. Check its permissions.");
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    static byte[] read(String name, InputStream stream) {
        try {
            byte[] bytes = stream.readNBytes(LIMIT + 1);
            requireWithinLimit(name, bytes.length);
            return unpack(name, bytes);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    static boolean startsWith(byte[] bytes, byte[] prefix) {
        return bytes.length >= prefix.length && Arrays.equals(bytes, 0, prefix.length, prefix, 0, prefix.length);
    }

    /** Reads a stream without keeping it, and returns the size so far. What unpacks past the limit so takes no memory. */
    static int count(String name, InputStream stream, int before) throws IOException {
        byte[] scratch = new byte[1 << 16];
        int size = before;
        for (int count = stream.read(scratch); count >= 0; count = stream.read(scratch)) {
            size += count;
            requireWithinLimit(name, size);
        }
        return size;
    }

    private static byte[] unpack(String name, byte[] bytes) {
        if (!startsWith(bytes, new byte[] {0x1f, (byte) 0x8b})) {
            return bytes;
        }
        try (InputStream counted = new GZIPInputStream(new ByteArrayInputStream(bytes), 1 << 16);
                InputStream kept = new GZIPInputStream(new ByteArrayInputStream(bytes), 1 << 16)) {
            byte[] unpacked = new byte[count(name, counted, 0)];
            kept.readNBytes(unpacked, 0, unpacked.length);
            return unpacked;
        } catch (IOException e) {
            throw new InputException(name, 0, "This gzip file is damaged or cut short. Compress or fetch it again.");
        }
    }

    static void requireWithinLimit(String name, long size) {
        if (size > LIMIT) {
            throw new InputException(
                    name, 0, "This is larger than the limit of %d MiB. Split it.".formatted(LIMIT >> 20));
        }
    }

    private static InputException unreadable(String name, IOException cause) {
        return new InputException(name, 0, "It cannot be read (%s). Check the path.".formatted(cause.getMessage()));
    }
}
