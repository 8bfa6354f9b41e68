package io.emk.adapters.files.internal.quota;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.AtomicFile;
import io.emk.model.policy.quota.QuotaState;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a pool's usage history in a file, in the versioned text of {@link QuotaState#format}. For one writer. */
public final class QuotaStateFile {
    private final Path path;

    /**
     * Names the file, which need not exist yet.
     *
     * @throws io.emk.adapters.files.InputException if the path is a folder or its folder is missing
     */
    public QuotaStateFile(Path path) {
        AtomicFile.requireWritable(path);
        this.path = path.toString().equals("-") ? path.toAbsolutePath() : path;
    }

    /**
     * Returns the saved state, or the empty one if there is no file.
     *
     * @throws io.emk.adapters.files.InputException if the file is damaged, of a newer version, or something else
     */
    public QuotaState load() {
        if (Files.notExists(path)) {
            return QuotaState.EMPTY;
        }
        Input input = Input.read(path, warning -> {});
        return input.check(() -> QuotaState.parse(input.text().replace("\r\n", "\n")));
    }

    /** Replaces the file in one step. */
    public void save(QuotaState state) {
        AtomicFile.write(path, state.format());
    }
}
