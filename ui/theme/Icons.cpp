#include "Icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>

namespace jobdeck {
namespace {

// On a grid of 24 by 24.
QPainterPath outlineOf(Icon icon)
{
    QPainterPath path;
    const auto line = [&](std::initializer_list<QPointF> points) { path.addPolygon(QList<QPointF>(points)); };
    const auto box = [&](double x, double y, double width, double height) {
        path.addRoundedRect(x, y, width, height, 1.5, 1.5);
    };
    switch (icon) {
    case Icon::Jobs:
        for (const double y : {6, 12, 18}) {
            path.addEllipse(QPointF(4.5, y), 0.7, 0.7);
            line({{9, y}, {21, y}});
        }
        break;
    case Icon::Nodes:
        for (const double y : {4, 14}) {
            box(3, y, 18, 7);
            line({{7, y + 3.5}, {8, y + 3.5}});
        }
        break;
    case Icon::Partitions:
        box(3, 4, 18, 16);
        line({{11, 4}, {11, 20}});
        line({{11, 12}, {21, 12}});
        break;
    case Icon::Editor:
        line({{7, 7}, {2, 12}, {7, 17}});
        line({{17, 7}, {22, 12}, {17, 17}});
        line({{14, 5}, {10, 19}});
        break;
    case Icon::Mail:
        box(3, 5, 18, 14);
        line({{4, 7}, {12, 13}, {20, 7}});
        break;
    case Icon::Hold:
        line({{8.5, 5}, {8.5, 19}});
        line({{15.5, 5}, {15.5, 19}});
        break;
    case Icon::Release: line({{7, 5}, {19, 12}, {7, 19}, {7, 5}}); break;
    case Icon::Cancel: box(5.5, 5.5, 13, 13); break;
    case Icon::Close:
        line({{6, 6}, {18, 18}});
        line({{18, 6}, {6, 18}});
        break;
    case Icon::Down: line({{6, 9}, {12, 15}, {18, 9}}); break;
    case Icon::Up: line({{6, 15}, {12, 9}, {18, 15}}); break;
    case Icon::Search:
        path.addEllipse(QPointF(10.5, 10.5), 6, 6);
        line({{15, 15}, {20, 20}});
        break;
    case Icon::Folder: line({{3, 5}, {9, 5}, {12, 8}, {21, 8}, {21, 19}, {3, 19}, {3, 5}}); break;
    case Icon::Save:
        line({{12, 4}, {12, 15}});
        line({{7, 10}, {12, 15}, {17, 10}});
        line({{4, 16}, {4, 20}, {20, 20}, {20, 16}});
        break;
    case Icon::Plus:
        line({{12, 5}, {12, 19}});
        line({{5, 12}, {19, 12}});
        break;
    case Icon::Alert:
        line({{12, 3}, {22, 20}, {2, 20}, {12, 3}});
        line({{12, 9.5}, {12, 13.5}});
        line({{12, 16.8}, {12, 17}});
        break;
    case Icon::Info:
        path.addEllipse(QPointF(12, 12), 9.5, 9.5);
        line({{12, 11}, {12, 17}});
        line({{12, 7.3}, {12, 7.5}});
        break;
    }
    return path;
}

class OutlineIconEngine : public QIconEngine {
public:
    explicit OutlineIconEngine(Icon icon) : m_icon(icon) {}

    QIconEngine *clone() const override { return new OutlineIconEngine(m_icon); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        paintIcon(*painter, m_icon, rect, QGuiApplication::palette().color(group, QPalette::ButtonText));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    Icon m_icon;
};

} // namespace

void paintIcon(QPainter &painter, Icon icon, const QRect &rect, const QColor &colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(rect.topLeft());
    painter.scale(rect.width() / 24.0, rect.height() / 24.0);
    painter.strokePath(outlineOf(icon), QPen(colour, 1.9, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.restore();
}

QIcon themedIcon(Icon icon)
{
    return QIcon(new OutlineIconEngine(icon));
}

} // namespace jobdeck
