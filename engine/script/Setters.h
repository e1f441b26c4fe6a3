#pragma once

#include "JobOptions.h"

// How each option of the table changes a job. Messages are those of Slurm 24.11.
namespace jobdeck::setters {

// For options that the command itself acts on, such as --parsable.
OptionProblem byCommand(JobDraft &draft, const GivenOption &given);
// For options that Slurm, too, accepts and passes over on a cluster without the feature.
OptionProblem noEffect(JobDraft &draft, const GivenOption &given);

OptionProblem readCount(std::optional<int> &count, const GivenOption &given);
OptionProblem readGpus(GresList &list, const GivenOption &given);
OptionProblem readMemory(JobDraft &draft, const GivenOption &given, MemoryRequest::Per per);
OptionProblem readMoment(std::optional<Time> &moment, Time now, const GivenOption &given);

template <QString JobSpec::*member>
OptionProblem text(JobDraft &draft, const GivenOption &given)
{
    draft.spec.*member = given.text();
    return {};
}

template <bool JobSize::*member>
OptionProblem flag(JobDraft &draft, const GivenOption & /*given*/)
{
    draft.spec.size.*member = true;
    return {};
}

template <std::optional<int> JobSize::*member>
OptionProblem count(JobDraft &draft, const GivenOption &given)
{
    return readCount(draft.spec.size.*member, given);
}

template <GresList JobSize::*member>
OptionProblem gpus(JobDraft &draft, const GivenOption &given)
{
    return readGpus(draft.spec.size.*member, given);
}

template <MemoryRequest::Per per>
OptionProblem memory(JobDraft &draft, const GivenOption &given)
{
    return readMemory(draft, given, per);
}

template <std::optional<Time> JobSpec::*member>
OptionProblem moment(JobDraft &draft, const GivenOption &given)
{
    return readMoment(draft.spec.*member, draft.now, given);
}

template <QString JobSpec::*member>
OptionProblem file(JobDraft &draft, const GivenOption &given)
{
    draft.spec.*member = given.text().compare(u"none", Qt::CaseInsensitive) == 0 ? "/dev/null" : given.text();
    return {};
}

OptionProblem distribution(JobDraft &draft, const GivenOption &given);
OptionProblem exclusive(JobDraft &draft, const GivenOption &given);
OptionProblem gpusPerNode(JobDraft &draft, const GivenOption &given);
OptionProblem gres(JobDraft &draft, const GivenOption &given);
OptionProblem gresFlags(JobDraft &draft, const GivenOption &given);
OptionProblem hint(JobDraft &draft, const GivenOption &given);
OptionProblem hold(JobDraft &draft, const GivenOption &given);
OptionProblem killOnInvalidDependency(JobDraft &draft, const GivenOption &given);
OptionProblem mailTypes(JobDraft &draft, const GivenOption &given);
OptionProblem minTime(JobDraft &draft, const GivenOption &given);
OptionProblem nice(JobDraft &draft, const GivenOption &given);
OptionProblem nodeShape(JobDraft &draft, const GivenOption &given);
OptionProblem nodes(JobDraft &draft, const GivenOption &given);
OptionProblem openMode(JobDraft &draft, const GivenOption &given);
OptionProblem requeue(JobDraft &draft, const GivenOption &given);
OptionProblem specialisedCores(JobDraft &draft, const GivenOption &given);
OptionProblem timeLimit(JobDraft &draft, const GivenOption &given);
OptionProblem tmpDisk(JobDraft &draft, const GivenOption &given);
OptionProblem tresPerTask(JobDraft &draft, const GivenOption &given);
OptionProblem warningSignal(JobDraft &draft, const GivenOption &given);

} // namespace jobdeck::setters
