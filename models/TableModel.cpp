#include "TableModel.h"

#include "core/Tr.h"

namespace jobdeck {
namespace {

// Up to here, arranging takes less than a frame, and rows appear without a turn of the event loop.
constexpr qsizetype mostRecordsWithoutWorker = 2500;
constexpr size_t mostChangedRuns = 200;

template <class T>
void sortRecords(std::vector<int> &records, const Rows<T> &rows, const Column<T> &column, Qt::SortOrder order, Time now)
{
    const bool isDescending = order == Qt::DescendingOrder;
    if (column.is(ColumnInfo::KeyOrder)) {
        if (isDescending)
            std::ranges::reverse(records);
        return;
    }
    std::vector<Value> values(rows.size());
    for (const int record : records)
        values[record] = column.value(*rows[record], now);
    std::sort(records.begin(), records.end(), [&](int a, int b) {
        // Equal rows stay in key order, so that they do not jump about between updates.
        const auto [earlier, later] = std::minmax(a, b);
        const bool isTurned =
            isDescending ? valueLess(values[earlier], values[later]) : valueLess(values[later], values[earlier]);
        return a != b && (a < b) != isTurned;
    });
}

std::vector<std::pair<int, int>> runsOf(std::vector<int> rows)
{
    std::ranges::sort(rows);
    std::vector<std::pair<int, int>> runs;
    for (const int row : rows) {
        if (!runs.empty() && (runs.back().second == row - 1 || runs.size() == mostChangedRuns))
            runs.back().second = row;
        else
            runs.emplace_back(row, row);
    }
    return runs;
}

} // namespace

template <class T>
TableModel<T>::TableModel(QObject *parent) : RecordModel(parent)
{
}

template <class T>
void TableModel<T>::setTable(const Table<T> &table)
{
    if (&table.rows() == &m_wish.table.rows())
        return;
    m_wish.table = table;
    arrange();
}

template <class T>
void TableModel<T>::setScope(Scope scope)
{
    m_wish.scope = std::move(scope);
    arrange();
}

template <class T>
void TableModel<T>::setFilterText(const QString &text)
{
    m_wish.filter = Filter<T>(text);
    arrange();
}

template <class T>
void TableModel<T>::sort(int column, Qt::SortOrder order)
{
    m_wish.sortColumn = std::clamp(column, 0, columnCount() - 1);
    m_wish.sortOrder = order;
    arrange();
}

template <class T>
Row<T> TableModel<T>::recordAt(int row) const
{
    return size_t(row) < m_shown->recordOfRow.size() ? m_shown->table.rows()[m_shown->recordOfRow[row]] : nullptr;
}

template <class T>
int TableModel<T>::rowOf(const typename T::Key &key) const
{
    const Rows<T> &rows = m_shown->table.rows();
    const auto found =
        std::partition_point(rows.begin(), rows.end(), [&](const Row<T> &row) { return row->key() < key; });
    return found != rows.end() && (*found)->key() == key ? m_shown->rowOfRecord[found - rows.begin()] : -1;
}

template <class T>
int TableModel<T>::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(columnsOf<T>().size());
}

template <class T>
Value TableModel<T>::valueAt(int row, int column) const
{
    const Row<T> record = recordAt(row);
    return record ? columnsOf<T>()[column].value(*record, wallClock()) : Value();
}

template <class T>
QString TableModel<T>::badgeAt([[maybe_unused]] int row) const
{
    if constexpr (std::is_same_v<T, Job>) {
        if (const Row<Job> job = recordAt(row); job && job->simulatedRunTime)
            return Tr::tr("sim", "short for simulated");
    }
    return {};
}

template <class T>
auto TableModel<T>::arrangementFor(const Wish &wish) -> ArrangementPtr
{
    const Rows<T> &rows = wish.table.rows();
    const Time now = wallClock();
    auto next = std::make_shared<Arrangement>(Arrangement{wish.table});
    for (size_t record = 0; record < rows.size(); ++record) {
        if (wish.scope && !wish.scope(*rows[record]))
            continue;
        ++next->inScope;
        if (wish.filter.matches(*rows[record], now))
            next->recordOfRow.push_back(int(record));
    }
    if (wish.tally) {
        std::vector<const T *> shown;
        shown.reserve(next->recordOfRow.size());
        for (const int record : next->recordOfRow)
            shown.push_back(rows[record].get());
        next->tally = wish.tally(shown);
    }
    sortRecords(next->recordOfRow, rows, columnsOf<T>()[wish.sortColumn], wish.sortOrder, now);
    next->rowOfRecord.assign(rows.size(), -1);
    for (size_t row = 0; row < next->recordOfRow.size(); ++row)
        next->rowOfRecord[next->recordOfRow[row]] = int(row);
    return next;
}

// Both tables are in key order and share their unchanged records, so one walk pairs them.
template <class T>
RowMoves TableModel<T>::movesBetween(const Arrangement &before, const Arrangement &after)
{
    RowMoves moves{std::vector<int>(before.recordOfRow.size(), -1), int(after.recordOfRow.size())};
    std::vector<int> changedRows;
    const Rows<T> &olds = before.table.rows();
    const Rows<T> &news = after.table.rows();
    for (size_t o = 0, n = 0; o < olds.size() && n < news.size();) {
        const bool isSame = olds[o] == news[n];
        if (!isSame && olds[o]->key() != news[n]->key()) {
            ++(olds[o]->key() < news[n]->key() ? o : n);
            continue;
        }
        const int from = before.rowOfRecord[o++];
        const int to = after.rowOfRecord[n++];
        if (from >= 0)
            moves.newRowOf[from] = to;
        if (from >= 0 && to >= 0 && !isSame)
            changedRows.push_back(to);
    }
    for (int row = 0; row < std::min(int(moves.newRowOf.size()), moves.rowCount); ++row)
        moves.keepsPlaces = moves.keepsPlaces && moves.newRowOf[row] == row;
    moves.changed = runsOf(std::move(changedRows));
    return moves;
}

// One worker runs at a time and its result is always shown, so a steady stream of updates cannot starve the view.
template <class T>
void TableModel<T>::arrange()
{
    m_wishChanged = m_isWorking;
    if (m_isWorking)
        return;
    if (m_wish.table.size() <= mostRecordsWithoutWorker) {
        const ArrangementPtr next = arrangementFor(m_wish);
        move(movesBetween(*m_shown, *next), [&] { m_shown = next; });
        return;
    }
    m_isWorking = true;
    m_worker.start([this, wish = m_wish, shown = m_shown] {
        const ArrangementPtr next = arrangementFor(wish);
        QMetaObject::invokeMethod(this, [this, next, moves = movesBetween(*shown, *next)] {
            const bool isOutdated = m_wishChanged;
            m_isWorking = isOutdated;
            ArrangementPtr old = m_shown;
            move(moves, [&] { m_shown = next; });
            m_worker.start([old = std::move(old)] {}); // letting go of 100,000 records takes milliseconds
            if (isOutdated) {
                m_isWorking = false;
                arrange();
            }
        });
    });
}

template class TableModel<Job>;
template class TableModel<Mail>;
template class TableModel<Node>;
template class TableModel<PartitionUse>;

} // namespace jobdeck
