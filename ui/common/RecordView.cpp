#include "RecordView.h"

#include "CellDelegate.h"
#include "WindowSettings.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>

namespace jobdeck {

RecordView::RecordView(RecordModel *model) : m_model(model)
{
    setModel(model);
    setItemDelegate(new CellDelegate(this));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerItem);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);

    QHeaderView *header = horizontalHeader();
    // A header asks its selection whether whole columns are selected, which visits every row.
    header->setSelectionModel(new QItemSelectionModel(model, header));
    header->setHighlightSections(false);
    header->setSectionsMovable(true);
    header->setStretchLastSection(true);
    header->setSortIndicator(0, Qt::AscendingOrder);
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    for (int i = 0; i < model->columnCount(); ++i)
        header->resizeSection(i, model->column(i).width * fontMetrics().horizontalAdvance(u'0'));
    connect(header, &QWidget::customContextMenuRequested, this, &RecordView::offerColumns);
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this] { m_wasResorted = true; });
    setSortingEnabled(true);

    connect(model, &RecordModel::aboutToArrange, this, &RecordView::rememberPlace);
    connect(model, &RecordModel::arranged, this, &RecordView::restorePlace);
    connect(&m_clock, &QTimer::timeout, model, &RecordModel::tick);
}

void RecordView::useColumns(const QString &name, const QStringList &defaultKeys)
{
    m_columnsName = "columns/" + name;
    const QStringList keys = WindowSettings().value(m_columnsName, defaultKeys).toStringList();
    // While the last column is stretched, its own width is not known.
    horizontalHeader()->setStretchLastSection(false);
    for (int i = 0; i < m_model->columnCount(); ++i)
        setColumnHidden(i, i > 0 && !keys.contains(m_model->column(i).key));
    horizontalHeader()->setStretchLastSection(true);
}

void RecordView::offerColumns(const QPoint &position)
{
    QMenu menu(this);
    for (int i = 0; i < m_model->columnCount(); ++i) {
        QAction *action = menu.addAction(m_model->column(i).title());
        action->setCheckable(true);
        action->setChecked(!isColumnHidden(i));
        action->setEnabled(i > 0);
    }
    if (!menu.exec(horizontalHeader()->mapToGlobal(position)))
        return;
    QStringList keys;
    for (int i = 0; i < m_model->columnCount(); ++i) {
        if (menu.actions().at(i)->isChecked())
            keys << m_model->column(i).key;
    }
    WindowSettings().setValue(m_columnsName, keys);
    useColumns(m_columnsName.section(u'/', 1), keys);
}

void RecordView::setEmptyState(const EmptyState &state)
{
    if (std::exchange(m_emptyState, state) != state && m_model->rowCount() == 0)
        viewport()->update();
}

void RecordView::setTicking(bool isTicking)
{
    if (!isTicking)
        m_clock.stop();
    else if (!m_clock.isActive())
        m_clock.start(1000);
}

std::vector<int> RecordView::selectedRows() const
{
    std::vector<int> rows;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(row);
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

int RecordView::leadingRow() const
{
    const QItemSelection selection = selectionModel()->selection();
    if (selection.contains(currentIndex()))
        return currentIndex().row();
    return selection.isEmpty() ? -1 : selection.last().top();
}

void RecordView::selectOnly(int row)
{
    selectionModel()->setCurrentIndex(m_model->index(row, 0),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    scrollTo(currentIndex());
}

// Qt's own way of carrying a selection over a layout change is slow for large ones, and takes a fully selected
// table to be fully selected afterwards, which would add new jobs to those about to be cancelled.
void RecordView::rememberPlace()
{
    m_place = Place{selectedRows(), currentIndex().row(), verticalScrollBar()->value()};
    const QSignalBlocker quiet(selectionModel());
    selectionModel()->clear();
}

void RecordView::restorePlace(const RowMoves &moves)
{
    std::vector<int> rows;
    for (const int old : m_place->selected) {
        if (moves.newRowOf[old] >= 0)
            rows.push_back(moves.newRowOf[old]);
    }
    std::ranges::sort(rows);
    QItemSelection selection;
    for (size_t first = 0, last = 0; first < rows.size(); first = ++last) {
        while (last + 1 < rows.size() && rows[last + 1] == rows[last] + 1)
            ++last;
        selection << QItemSelectionRange(m_model->index(rows[first], 0),
                                         m_model->index(rows[last], m_model->columnCount() - 1));
    }
    {
        const QSignalBlocker quiet(selectionModel());
        const int current = m_place->current < 0 ? -1 : moves.newRowOf[m_place->current];
        selectionModel()->setCurrentIndex(m_model->index(current, 0), QItemSelectionModel::NoUpdate);
        selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    }
    if (std::ssize(moves.newRowOf) != moves.rowCount)
        updateGeometries(); // or the scroll bar would have its old range until the next turn of the event loop
    if (std::exchange(m_wasResorted, m_wasResorted && m_model->isArranging())) {
        scrollToTop();
    } else if (!moves.keepsPlaces && m_place->top > 0) { // at the very top, new rows should come into sight
        const auto survivor =
            std::find_if(moves.newRowOf.begin() + std::min<qsizetype>(m_place->top, std::ssize(moves.newRowOf)),
                         moves.newRowOf.end(), [](int row) { return row >= 0; });

        verticalScrollBar()->setValue(survivor == moves.newRowOf.end() ? 0 : *survivor);
    }
    if (moves.newRowOf.empty() != (moves.rowCount == 0))
        viewport()->update();
    m_place.reset();
    emit rowsSettled();
}

void RecordView::paintEvent(QPaintEvent *event)
{
    QTableView::paintEvent(event);
    if (m_model->rowCount() == 0)
        m_emptyState.paint(viewport());
}

void RecordView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        clearSelection();
    else if (event->matches(QKeySequence::Copy))
        copySelection();
    else
        QTableView::keyPressEvent(event);
}

void RecordView::copySelection() const
{
    QStringList lines;
    for (const int row : selectedRows()) {
        QStringList cells;
        for (int place = 0; place < m_model->columnCount(); ++place) {
            if (const int column = horizontalHeader()->logicalIndex(place); !isColumnHidden(column))
                cells << m_model->index(row, column).data().toString().simplified();
        }
        lines << cells.join(u'\t');
    }
    QGuiApplication::clipboard()->setText(lines.join(u'\n'));
}

void RecordView::selectionChanged(const QItemSelection &selected, const QItemSelection &deselected)
{
    QTableView::selectionChanged(selected, deselected);
    if (!m_place)
        emit selectionEdited();
}

// Qt would visit every cell of the range, on screen or not.
void RecordView::dataChanged(const QModelIndex &topLeft, const QModelIndex &bottomRight, const QList<int> &roles)
{
    const int lastSeen = rowAt(viewport()->height());
    const int first = std::max(topLeft.row(), rowAt(0));
    const int last = lastSeen < 0 ? bottomRight.row() : std::min(bottomRight.row(), lastSeen);
    if (isVisible() && first <= last)
        QTableView::dataChanged(topLeft.siblingAtRow(first), bottomRight.siblingAtRow(last), roles);
}

} // namespace jobdeck
