package io.emk.adapters.files;

import static io.emk.adapters.files.RawBytes.startsWith;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** How a file's bytes spell its text, and how many of them are a byte-order mark. */
record Encoding(Charset charset, int markLength) {
    static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final int SAMPLE = 4096;

    static Encoding detect(String name, byte[] bytes) {
        if (startsWith(bytes, 'P', 'K', 3, 4) || startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0)) {
            throw new InputException(name, 0, "This is a workbook or a zip archive. Save it as CSV, or unpack it.");
        }
        Encoding encoding = byMark(bytes);
        if (encoding.markLength == 0) {
            encoding = new Encoding(byZeroBytes(name, bytes), 0);
        }
        if (encoding.decodes(bytes)) {
            return encoding;
        }
        if (encoding.equals(new Encoding(UTF_8, 0))) {
            return new Encoding(WINDOWS_1252, 0);
        }
        throw new InputException(
                name, 0, "This starts as %s but does not go on so. Save it as UTF-8.".formatted(encoding.charset));
    }

    private static Encoding byMark(byte[] bytes) {
        if (startsWith(bytes, 0xff, 0xfe, 0, 0)) {
            return new Encoding(Charset.forName("UTF-32LE"), 4);
        }
        if (startsWith(bytes, 0, 0, 0xfe, 0xff)) {
            return new Encoding(Charset.forName("UTF-32BE"), 4);
        }
        if (startsWith(bytes, 0xff, 0xfe)) {
            return new Encoding(UTF_16LE, 2);
        }
        if (startsWith(bytes, 0xfe, 0xff)) {
            return new Encoding(UTF_16BE, 2);
        }
        return new Encoding(UTF_8, startsWith(bytes, 0xef, 0xbb, 0xbf) ? 3 : 0);
    }

    // Our formats are mostly ASCII, which UTF-16 spells with a zero in every other byte.
    private static Charset byZeroBytes(String name, byte[] bytes) {
        int length = Math.min(bytes.length, SAMPLE);
        int[] zeros = new int[2];
        for (int i = 0; i < length; i++) {
            zeros[i & 1] += bytes[i] == 0 ? 1 : 0;
        }
        if (zeros[0] + zeros[1] == 0) {
            return UTF_8;
        }
        int most = Math.max(zeros[0], zeros[1]);
        if (most < length / 4 || Math.min(zeros[0], zeros[1]) > most / 8) {
            throw new InputException(name, 0, "This holds zero bytes, so it is not text. Save it as UTF-8 text.");
        }
        return zeros[0] > zeros[1] ? UTF_16BE : UTF_16LE;
    }

    private boolean decodes(byte[] bytes) {
        CharsetDecoder decoder = charset.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes, markLength, bytes.length - markLength);
        CharBuffer scratch = CharBuffer.allocate(SAMPLE);
        CoderResult result;
        do {
            result = decoder.decode(in, scratch.clear(), true);
        } while (result.isOverflow());
        return !result.isError();
    }
}
