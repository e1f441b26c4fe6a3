#pragma once

#include "core/Cluster.h"
#include "remote/LocalFile.h"

namespace jobdeck::test {

// Shows whatever the test puts on it, for sizes and changes that a real cluster cannot be made to have on cue.
class StagedCluster : public Cluster {
public:
    using Cluster::setProblem;

    void watch(const Interest &latest) override { interest = latest; }
    void refresh() override {}

    void dispatch(Request request, ReplyHandler done) override
    {
        if (const auto *read = std::get_if<ReadFile>(&request))
            return replyLater(std::move(done), readLocalFile(*read));
        requests << request;
        replyLater(std::move(done), refusal("Not on this stage"));
    }

    void stage(const Rows<Job> &jobs, const Rows<Node> &nodes = {})
    {
        Delta delta;
        delta.jobs = snapshot()->jobs.changesTo(jobs, {Coverage::All, wallClock()});
        delta.nodes = snapshot()->nodes.changesTo(nodes, {Coverage::All, wallClock()});
        publish(delta, info);
    }

    ClusterInfo info{.name = "stage", .user = "ann"};
    Interest interest;
    QList<Request> requests;
};

inline Row<Job> stagedJob(quint32 number, const QString &name = "job", const QString &nodeList = {})
{
    return std::make_shared<const Job>(Job{.number = JobNumber(number),
                                           .user = {.name = "ann"},
                                           .spec = {.name = name},
                                           .state = nodeList.isEmpty() ? JobState::Pending : JobState::Running,
                                           .priority = 1,
                                           .nodeList = nodeList});
}

} // namespace jobdeck::test
