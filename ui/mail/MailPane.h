#pragma once

#include "models/TableModel.h"
#include "ui/common/TablePane.h"

namespace jobdeck {

// The messages that --mail-type asked for, on a cluster that sends none. Selecting one shows its job.
class MailPane : public TablePane {
    Q_OBJECT

public:
    explicit MailPane(Cluster &cluster);

protected:
    void takeSnapshot() override;
    void describeRows() override;

private:
    TableModel<Mail> *model() const { return static_cast<TableModel<Mail> *>(view()->model()); }
    void findJobOf(const Row<Mail> &mail);

    Row<Mail> m_selected;
};

} // namespace jobdeck
