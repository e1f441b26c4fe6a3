#pragma once

#include "Text.h"
#include "models/RecordModel.h"

#include <QTableView>
#include <QTimer>

namespace jobdeck {

// A live table. Its selection and the row at its top stay with their records when rows come, go and move.
class RecordView : public QTableView {
    Q_OBJECT

public:
    explicit RecordView(RecordModel *model);

    // Shows the columns that the user chose under `name`, or else those with these keys.
    void useColumns(const QString &name, const QStringList &defaultKeys);
    void setEmptyState(const EmptyState &state);
    // Run times stand still while the data is not being kept up to date.
    void setTicking(bool isTicking);

    std::vector<int> selectedRows() const;
    // The selected row that the user went to last, or -1.
    int leadingRow() const;
    void selectOnly(int row);

signals:
    // By the user or selectOnly(), not by rows moving.
    void selectionEdited();
    // After the selection has been put back.
    void rowsSettled();

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void selectionChanged(const QItemSelection &selected, const QItemSelection &deselected) override;
    void dataChanged(const QModelIndex &topLeft, const QModelIndex &bottomRight, const QList<int> &roles) override;

private:
    void rememberPlace();
    void restorePlace(const RowMoves &moves);
    void offerColumns(const QPoint &position);
    void copySelection() const;

    RecordModel *m_model;
    QString m_columnsName;
    EmptyState m_emptyState;
    QTimer m_clock;
    struct Place {
        std::vector<int> selected;
        int current = -1;
        int top = 0;
    };
    std::optional<Place> m_place; // while rows are moving
    bool m_wasResorted = false;
};

} // namespace jobdeck
