#include "RecordModel.h"

namespace jobdeck {
namespace {

QVariant alignmentOf(const ColumnInfo &column)
{
    return int(Qt::AlignVCenter | (column.is(ColumnInfo::Numeric) ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

int RecordModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_rowCount;
}

QVariant RecordModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole: return toText(valueAt(index.row(), index.column()));
    case Qt::TextAlignmentRole: return alignmentOf(column(index.column()));
    case ValueRole: return QVariant::fromValue(valueAt(index.row(), index.column()));
    case BadgeRole: return qstrcmp(column(index.column()).key, "name") == 0 ? badgeAt(index.row()) : QString();
    default: return {};
    }
}

QVariant RecordModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::DisplayRole)
        return column(section).title();
    return role == Qt::TextAlignmentRole ? alignmentOf(column(section)) : QVariant();
}

void RecordModel::tick()
{
    for (int i = 0; i < columnCount() && m_rowCount > 0; ++i) {
        if (column(i).is(ColumnInfo::Ticking))
            emit dataChanged(index(0, i), index(m_rowCount - 1, i));
    }
}

// However many rows come, go and move, a view gets three signals at most: the table grows at its end, is
// rearranged, and shrinks at its end. A signal for each run of rows would cost more than the whole sort.
void RecordModel::move(const RowMoves &moves, const std::function<void()> &commit)
{
    emit aboutToArrange();
    if (moves.keepsPlaces && moves.rowCount >= m_rowCount)
        commit();
    if (moves.rowCount > m_rowCount) {
        beginInsertRows({}, m_rowCount, moves.rowCount - 1);
        m_rowCount = moves.rowCount;
        endInsertRows();
    }
    if (!moves.keepsPlaces) {
        emit layoutAboutToBeChanged({}, VerticalSortHint);
        commit();
        for (const QModelIndex &old : persistentIndexList()) {
            const int row = size_t(old.row()) < moves.newRowOf.size() ? moves.newRowOf[old.row()] : old.row();
            changePersistentIndex(old, index(row, old.column()));
        }
        emit layoutChanged({}, VerticalSortHint);
    }
    if (moves.rowCount < m_rowCount) {
        beginRemoveRows({}, moves.rowCount, m_rowCount - 1);
        if (moves.keepsPlaces)
            commit();
        m_rowCount = moves.rowCount;
        endRemoveRows();
    }
    if (moves.keepsPlaces) {
        for (const auto &[first, last] : moves.changed)
            emit dataChanged(index(first, 0), index(last, columnCount() - 1));
    }
    emit arranged(moves);
}

} // namespace jobdeck
