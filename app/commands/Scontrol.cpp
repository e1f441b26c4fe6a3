#include "CommandLine.h"
#include "Commands.h"
#include "JobText.h"
#include "ScontrolShow.h"
#include "core/HostList.h"
#include "core/Tr.h"

#include <QSaveFile>

namespace jobdeck {
namespace {

using ScontrolAction = ControlJobs::Action;

constexpr Option scontrolOptions[] = {{"all", 'a'}, {"details", 'd'}, {"future", 'F'},   {"help", 'h'},
                                      {"hide"},     {"local"},        {"oneliner", 'o'}, {"quiet", 'Q'}};

// Ids, or JobName=NAME for all of that name.
QList<JobRef> jobsNamedBy(Session &session, const QStringList &words)
{
    QList<JobRef> refs;
    for (const QString &word : words) {
        const Setting setting = settingFrom(word);
        if (setting.is(u"Name") || setting.is(u"JobName")) {
            const qsizetype before = refs.size();
            for (const SnapshotPtr snapshot = session.read({.tables = {.jobs = true}});
                 const Row<Job> &job : snapshot->jobs) {
                if (job->spec.name == setting.value && !isFinished(job->state))
                    refs << job->ref();
            }
            if (refs.size() == before)
                stopPlainly("Invalid job id specified for job " + word);
            continue;
        }
        const QString ids = abbreviates(setting.key, u"JobId", 3) ? setting.value : word;
        for (const QStringView id : splitOutsideBrackets(ids)) {
            const auto ref = JobRef::parse(id);
            if (!ref)
                stopPlainly("Invalid job id specified for job " + id.toString());
            refs << *ref;
        }
    }
    return refs;
}

int reportJobFailures(const JobFailures &result)
{
    for (const JobFailure &failure : result.failures)
        printError(failure.message + " for job " + failure.job.toString());
    return result.failures.isEmpty() ? 0 : 1;
}

int actOnJobs(Session &session, ScontrolAction action, const QStringList &words)
{
    const JobFailures result = session.ask(ControlJobs{action, jobsNamedBy(session, words)});
    const int exitCode = reportJobFailures(result);
    if (exitCode != 0 &&
        (action == ScontrolAction::Hold || action == ScontrolAction::UserHold || action == ScontrolAction::Release))
        printError("slurm_suspend error: " + result.failures.last().message);
    return exitCode;
}

Settings settingsFrom(const QStringList &words)
{
    Settings settings;
    for (const QString &word : words) {
        if (!word.contains(u'='))
            stopPlainly("Invalid input: " + word + "\nRequest aborted");
        settings << settingFrom(word);
    }
    return settings;
}

// Removes the first setting whose key is `key` or a start of it.
std::optional<QString> takeSetting(Settings &settings, QStringView key, int leastLetters)
{
    const auto found =
        std::ranges::find_if(settings, [&](const Setting &s) { return abbreviates(s.key, key, leastLetters); });
    return found == settings.end() ? std::nullopt : std::optional(settings.takeAt(found - settings.begin()).value);
}

// The engine words what real scontrol refuses by itself as it does the controller's refusals.
[[noreturn]] void stopAdministering(const Error &error, const QString &prefix)
{
    if (error.kind == Error::Kind::Unsupported || error.message.endsWith("No reservation created."))
        stopWith(error.text());
    stopPlainly((error.message.endsWith("Request denied") ? "" : prefix) + error.text());
}

void spellOutReservationKeys(Administer &request)
{
    request.name = takeSetting(request.settings, u"Name", 4).value_or(request.name);
    for (Setting &setting : request.settings) {
        for (const QString key :
             {"StartTime", "EndTime", "Duration", "Flags", "Nodes", "PartitionName", "Users", "Accounts"})
            setting.key = abbreviates(setting.key, key, 2) ? key : setting.key;
    }
}

// "partition gpu" and "partition=gpu" are the same, and a bare "reservation" asks for a name to be made.
Administer administering(Administer::Verb verb, QStringList words)
{
    using enum Administer::Subject;
    const bool isBare = !words.first().contains(u'=');
    if (isBare && words.size() > 1 && !words[1].contains(u'=')) {
        const QString name = words.takeAt(1);
        words.first() += u'=' + name;
    } else if (isBare) {
        words.first() += u'=';
    }
    Administer request{.verb = verb, .settings = settingsFrom(words)};
    const std::tuple<Administer::Subject, QStringView, int> subjects[] = {
        {Reservation, u"ReservationName", 3}, {Node, u"NodeName", 3}, {Partition, u"PartitionName", 3}};
    for (const auto &[subject, key, least] : subjects) {
        // Reservations come first, since one may name a partition.
        if (auto name = takeSetting(request.settings, key, least)) {
            request.subject = subject;
            request.name = takeSetting(request.settings, key, least).value_or(*name);
            if (subject == Reservation)
                spellOutReservationKeys(request);
            return request;
        }
    }
    if (verb == Administer::Verb::Create)
        stopWith("Invalid creation entity: " + settingFrom(words.first()).key);
    if (verb == Administer::Verb::Delete)
        stopWith("Proper format is 'delete <ENTITY>=<ID>' or 'delete <ENTITY> <ID>'");
    stopPlainly("No valid entity in update command\nInput line must include \"NodeName\", \"PartitionName\", "
                "\"Reservation\" or \"JobId\"");
}

int updateWithScontrol(Session &session, QStringList words)
{
    if (abbreviates(words.first(), u"JobId", 3) && words.size() > 1) {
        const QString id = words.takeAt(1);
        words.first() += u'=' + id;
    }
    if (std::ranges::any_of(words,
                            [](const QString &word) { return abbreviates(settingFrom(word).key, u"JobId", 3); })) {
        Settings settings = settingsFrom(words);
        const QList<JobRef> refs = jobsNamedBy(session, {*takeSetting(settings, u"JobId", 3)});
        if (settings.isEmpty())
            stopPlainly("No changes specified");
        return reportJobFailures(session.ask(UpdateJobs{refs, settings}));
    }
    const Administer request = administering(Administer::Verb::Update, words);
    if (const auto updated = session.tryTo(request); !updated)
        stopAdministering(updated.error(), "slurm_update error: ");
    if (request.subject == Administer::Subject::Reservation)
        printLine("Reservation updated.");
    return 0;
}

void createWithScontrol(Session &session, const QStringList &words)
{
    const Administer request = administering(Administer::Verb::Create, words);
    const bool isReservation = request.subject == Administer::Subject::Reservation;
    const auto created = session.tryTo(request);
    if (!created)
        stopAdministering(created.error(),
                          isReservation ? "Error creating the reservation: " : "Error creating the partition: ");
    if (isReservation)
        printLine("Reservation created: " + created->names.value(0));
}

void deleteWithScontrol(Session &session, const QStringList &words)
{
    const Administer request = administering(Administer::Verb::Delete, words);
    const QString verb =
        request.subject == Administer::Subject::Reservation ? "delete_reservation " : "delete_partition ";
    if (const auto deleted = session.tryTo(request); !deleted)
        stopAdministering(deleted.error(), verb + words.first() + ": ");
}

void writeBatchScript(Session &session, const QStringList &words)
{
    if (!abbreviates(words.first(), u"batch_script", 1))
        throw notImplemented("write " + words.first());
    const JobNumber number = JobRef::parse(words.value(1)).value_or(JobRef()).number;
    const auto script = session.tryTo(ReadScript{number});
    if (!script)
        stopPlainly("job script retrieval failed: " + script.error().text());
    const QString path = words.value(2, "slurm-" + toString(number) + ".sh");
    if (path == u"-") {
        std::fwrite(script->bytes.constData(), 1, script->bytes.size(), stdout);
        return;
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(script->bytes) < 0 || !file.commit())
        stopPlainly("failed to open file `" + path + "`: " + file.errorString());
    printLine("batch script for job " + toString(number) + " written to " + path);
}

} // namespace

int runScontrol(Session &session, const QStringList &arguments)
{
    ParsedArguments parsed = readCommandLine(
        session, arguments,
        {"show|update|create|delete|hold|uhold|release|requeue|requeuehold|suspend|resume|write|ping ...",
         scontrolOptions,
         {"M,clusters", "federation", "sibling", "json", "yaml", "u,uid", "v,verbose"}});
    QStringList &words = parsed.operands;
    if (words.isEmpty())
        throw notImplemented(Tr::tr("Typing commands at a prompt"));
    const QString keyword = words.takeFirst();
    const auto is = [&](QStringView name, int leastLetters) {
        if (!abbreviates(keyword, name, leastLetters))
            return false;
        if (words.isEmpty())
            stopPlainly(name == u"update" ? "too few arguments for update keyword"
                                          : "too few arguments for keyword:" + keyword);
        return true;
    };
    using enum ScontrolAction;
    const std::tuple<QStringView, int, ScontrolAction> actions[] = {
        {u"hold", 4, Hold},       {u"uhold", 5, UserHold},          {u"release", 3, Release},
        {u"requeue", 3, Requeue}, {u"requeuehold", 8, RequeueHold}, {u"suspend", 2, Suspend},
        {u"resume", 3, Resume}};
    for (const auto &[name, least, action] : actions) {
        if (is(name, least))
            return actOnJobs(session, action, words);
    }
    if (is(u"update", 1))
        return updateWithScontrol(session, words);
    const QStringList missing{"abort",    "cancel_reboot", "cluster", "completing",  "listpids", "notify",
                              "pidinfo",  "power",         "reboot",  "reconfigure", "setdebug", "setdebugflags",
                              "shutdown", "takeover",      "token",   "top",         "wait_job"};
    if (is(u"show", 3))
        showWithScontrol(session, parsed.options, words);
    else if (is(u"create", 2))
        createWithScontrol(session, words);
    else if (is(u"delete", 3))
        deleteWithScontrol(session, words);
    else if (is(u"write", 2))
        writeBatchScript(session, words);
    else if (abbreviates(keyword, u"ping", 3))
        printControllerIsUp(session);
    else if (abbreviates(keyword, u"version", 4))
        printLine(slurmVersionLine());
    else if (std::ranges::any_of(missing, [&](const QString &name) { return abbreviates(keyword, name, 3); }))
        throw notImplemented(keyword);
    else
        stopPlainly("invalid keyword: " + keyword);
    return 0;
}

} // namespace jobdeck
