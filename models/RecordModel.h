#pragma once

#include "Column.h"

#include <QAbstractTableModel>

#include <vector>

namespace jobdeck {

// How one arrangement of rows becomes the next.
struct RowMoves {
    std::vector<int> newRowOf; // by old row; -1 for one that has gone
    int rowCount = 0;
    bool keepsPlaces = true;                  // rows were only added or removed at the end
    std::vector<std::pair<int, int>> changed; // runs of new rows whose records changed
};

// What views know of a table of records, whatever their type. See TableModel.
class RecordModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int ValueRole = Qt::UserRole;
    static constexpr int BadgeRole = Qt::UserRole + 1; // a word that marks the whole row, given in its name's cell

    virtual const ColumnInfo &column(int index) const = 0;
    virtual void setFilterText(const QString &text) = 0;
    // How many records there would be without the filter.
    virtual qsizetype unfilteredCount() const = 0;
    // Whether the rows shown are older than the latest table, filter or order.
    virtual bool isArranging() const = 0;

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

    // Says that the columns which follow the clock have changed.
    void tick();

signals:
    // These two enclose every change of rows, so that a view can keep its selection and its place.
    void aboutToArrange();
    void arranged(const jobdeck::RowMoves &moves);

protected:
    using QAbstractTableModel::QAbstractTableModel;

    // Both must cope with a row beyond the records, as there are such rows for a moment while the count changes.
    virtual Value valueAt(int row, int column) const = 0;
    virtual QString badgeAt(int row) const = 0;

    // `commit` swaps in the new rows.
    void move(const RowMoves &moves, const std::function<void()> &commit);

private:
    int m_rowCount = 0;
};

} // namespace jobdeck
