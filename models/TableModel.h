#pragma once

#include "Filter.h"
#include "JobColumns.h"
#include "NodeColumns.h"
#include "PartitionColumns.h"
#include "RecordModel.h"

#include <QThreadPool>

namespace jobdeck {

// Sorts and filters a table of records itself, on a worker if it is large. A row is only an index into the table,
// and text is made when a view asks for a cell. It exists for Job, Node and PartitionUse.
template <class T>
class TableModel : public RecordModel {
public:
    using Scope = std::function<bool(const T &)>; // may be called on the worker

    explicit TableModel(QObject *parent = nullptr);

    void setTable(const Table<T> &table);
    // Leaves records out before the filter sees them.
    void setScope(Scope scope);
    void setFilterText(const QString &text) override;
    void sort(int column, Qt::SortOrder order = Qt::AscendingOrder) override;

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
        Filter<T> filter;
        int sortColumn = 0;
        Qt::SortOrder sortOrder = Qt::AscendingOrder;
    };
    struct Arrangement {
        Table<T> table;
        std::vector<int> recordOfRow;
        std::vector<int> rowOfRecord; // -1 for one that is left out
        qsizetype inScope = 0;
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
extern template class TableModel<Node>;
extern template class TableModel<PartitionUse>;

} // namespace jobdeck
