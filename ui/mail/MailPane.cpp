#include "MailPane.h"

namespace jobdeck {

MailPane::MailPane(Cluster &cluster)
    : TablePane(cluster, new TableModel<Mail>, "mail", tr("Filter by recipient or subject"))
{
    view()->setAccessibleName(tr("Mail"));
    view()->useColumns("mail", {"sent", "to", "subject"});
    view()->sortByColumn(0, Qt::DescendingOrder);
}

void MailPane::takeSnapshot()
{
    model()->setTable(cluster().snapshot()->mail);
}

void MailPane::describeRows()
{
    if (const Row<Mail> mail = model()->recordAt(view()->leadingRow()); std::exchange(m_selected, mail) != mail)
        findJobOf(mail);
    if (const Row<Job> latest = shownJob() ? cluster().snapshot()->jobs.find(shownJob()->key()) : nullptr)
        showJob(latest);
    explainEmptiness(
        cluster().snapshot()->mail.status().coverage,
        {tr("No mail"), tr("This cluster sends no real mail.\nWhat a job's --mail-type asks for arrives here.")});
    setSummary(withShownCount(tr("%Ln message(s)", nullptr, int(model()->unfilteredCount()))));
}

void MailPane::findJobOf(const Row<Mail> &mail)
{
    if (!mail)
        return showJob(nullptr);
    cluster().send(ReadHistory{.jobs = {mail->job}}, this, [this, mail](const Result<History> &history) {
        if (mail != m_selected)
            return;
        showJob(history && !history->jobs.empty() ? history->jobs.front() : nullptr);
        if (!history)
            emit reported(history.error().message);
    });
}

} // namespace jobdeck
