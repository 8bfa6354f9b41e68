package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import java.util.Optional;

/**
 * One write of one quota.
 *
 * @param before the quota that it was decided on. It is made on no other
 * @param plannedUse the use that it was decided on. If use has since outgrown this and the new quota, it is put off
 */
record Write(String namespace, String tenant, Optional<Resources> before, Resources after, Resources plannedUse) {}
