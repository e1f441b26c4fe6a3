#pragma once

#include "models/Column.h"

#include <QTextEdit>

namespace jobdeck {

// A record's fields under a heading, as text that can be selected and copied.
class FactsView : public QTextEdit {
    Q_OBJECT

public:
    // With several columns, the facts flow down each in turn.
    explicit FactsView(int columns);

    void setFacts(const QString &heading, const QList<Fact> &facts);

protected:
    void changeEvent(QEvent *event) override;

private:
    QString toMarkup() const;
    void redraw();

    int m_columns;
    QString m_heading;
    QList<Fact> m_facts;
    QString m_markup;
};

} // namespace jobdeck
