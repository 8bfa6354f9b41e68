package io.emk.bench.decision;

import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSSchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.Schedulable;
import org.apache.hadoop.yarn.util.resource.Resources;

/** A tenant as YARN's allocator sees it. That allocator ignores demand, so the request is given as the maximum share. */
final class YarnQueue implements Schedulable {
    private final float weight;
    private final Resource floor;
    private final Resource request;
    private Resource share;

    YarnQueue(float weight, Resource floor, Resource request, Resource share) {
        this.weight = weight;
        this.floor = floor;
        this.request = request;
        this.share = share;
    }

    @Override
    public float getWeight() {
        return weight;
    }

    @Override
    public Resource getMinShare() {
        return floor;
    }

    @Override
    public Resource getMaxShare() {
        return request;
    }

    @Override
    public Resource getFairShare() {
        return share;
    }

    @Override
    public void setFairShare(Resource share) {
        this.share = share;
    }

    @Override
    public Resource getDemand() {
        return request;
    }

    @Override
    public String getName() {
        return "tenant";
    }

    @Override
    public Resource getResourceUsage() {
        return Resources.none();
    }

    @Override
    public long getStartTime() {
        return 0;
    }

    @Override
    public Priority getPriority() {
        return Priority.UNDEFINED;
    }

    @Override
    public boolean isPreemptable() {
        return false;
    }

    @Override
    public void updateDemand() {}

    @Override
    public Resource assignContainer(FSSchedulerNode node) {
        return Resources.none();
    }
}
