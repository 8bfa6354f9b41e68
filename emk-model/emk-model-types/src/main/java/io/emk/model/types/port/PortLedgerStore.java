package io.emk.model.types.port;

import java.util.List;

/**
 * Where ledgers outlast a process. Implementations are safe for several threads and several processes.
 *
 * <p>Stored data that is damaged, or of a later format, makes every method that meets it throw an unchecked exception,
 * and is never overwritten.
 */
public interface PortLedgerStore {
    /** Returns a group's ledger as last saved, with its version; an empty one if none was saved. */
    PortLedger load(String group);

    /**
     * Returns the ledgers that have claims, ordered by group. A store may answer from a cache, which lags a little and
     * leaves out a damaged ledger.
     */
    List<PortLedger> loadAll();

    /**
     * Stores a ledger, wholly or not at all.
     *
     * @return false, with nothing written, if the store has changed since the ledger's version was loaded
     */
    boolean save(PortLedger ledger);
}
