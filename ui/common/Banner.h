#pragma once

#include "models/Value.h"

#include <QWidget>

class QLabel;

namespace jobdeck {

// A coloured strip that says something without getting in the way. It is hidden until it has a message.
class Banner : public QWidget {
    Q_OBJECT

public:
    enum class Closing { ByUser, ByCaller };

    explicit Banner(const QString &name, Closing closing = Closing::ByUser);

    void say(Tone tone, const QString &title, const QString &detail);
    // Empty while it is hidden.
    QString text() const;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_tone = Tone::Neutral;
    QLabel *m_title;
    QLabel *m_detail;
};

} // namespace jobdeck
