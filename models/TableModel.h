#pragma once

#include "Filter.h"
#include "JobColumns.h"
#include "MailColumns.h"
#include "NodeColumns.h"
#include "PartitionColumns.h"
#include "RecordModel.h"

#include <QThreadPool>

namespace jobdeck {

// Sorts and filters a table of records itself, on a worker if it is large. A row is only an index into the table,
// and text is made when a view asks for a cell. It exists for the records named below.
template <class T>
class TableModel : public RecordModel {
public:
    // Both may be called on the worker.
    using Scope = std::function<bool(const T &)>;
    using Tally = std::function<QString(const std::vector<const T *> &shown)>;

    explicit TableModel(QObject *parent = nullptr);

    void setTable(const Table<T> &table);
    // Leaves records out before the filter sees them.
    void setScope(Scope scope);
    // Sums up the rows each time that they are arranged.
    void setTally(Tally tally) { m_wish.tally = std::move(tally); }
    void setFilterText(const QString &text) override;
    void sort(int column, Qt::SortOrder order = Qt::AscendingOrder) override;

    const QString &tally() const { return m_shown->tally; }
    Row<T> recordAt(int row) const;
    int rowOf(const typename T::Key &key) const; // -1 if it is not shown

    int columnCount(const QModelIndex &parent = {}) const override;
    const ColumnInfo &column(int index) const override { return columnsOf<T>()[index]; }
    qsizetype unfilteredCount() const override { return m_shown->inScope; }
    bool isArranging() const override { return m_isWorking; }

protected:
    Value valueAt(int row, int column) const override;
    QString badgeAt(int row) const override;

private:
    struct Wish {
        Table<T> table;
        Scope scope;
        Tally tally;
        Filter<T> filter;
        int sortColumn = 0;
        Qt::SortOrder sortOrder = Qt::AscendingOrder;
    };
    struct Arrangement {
        Table<T> table;
        std::vector<int> recordOfRow;
        std::vector<int> rowOfRecord; // -1 for one that is left out
        qsizetype inScope = 0;
        QString tally;
    };
    using ArrangementPtr = std::shared_ptr<const Arrangement>;

    static ArrangementPtr arrangementFor(const Wish &wish);
    static RowMoves movesBetween(const Arrangement &before, const Arrangement &after);
    void arrange();

    Wish m_wish;
    ArrangementPtr m_shown = std::make_shared<const Arrangement>();
    bool m_isWorking = false;
    bool m_wishChanged = false; // since the worker started
    QThreadPool m_worker;       // last, so that it is waited for first
};

extern template class TableModel<Job>;
extern template class TableModel<Mail>;
extern template class TableModel<Node>;
extern template class TableModel<PartitionUse>;

} // namespace jobdeck
