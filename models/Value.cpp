#include "Value.h"

#include "core/HostList.h"

#include <QDateTime>
#include <QLocale>

#include <cmath>

namespace jobdeck {
namespace {

// Slurm's units, to three figures or so.
QString roundedMemory(Mebibytes size)
{
    auto amount = double(size.count);
    qsizetype unit = 0;
    for (; amount >= 1024 && unit < 3; ++unit)
        amount /= 1024;
    const double shown = amount < 100 ? std::round(amount * 10) / 10 : std::round(amount);
    return QLocale().toString(shown) + (size.count == 0 ? QString() : QString(QStringView(u"MGTP")[unit]));
}

struct Spelling {
    QString operator()(std::monostate) const { return {}; }
    QString operator()(const QString &text) const { return text; }
    QString operator()(qint64 number) const { return QLocale().toString(number); }
    QString operator()(double number) const { return QLocale().toString(number, 'f', 2); }
    QString operator()(Seconds duration) const { return formatDuration(duration); }
    QString operator()(TimeLimit limit) const { return formatTimeLimit(limit); }
    QString operator()(Mebibytes size) const { return roundedMemory(size); }
    QString operator()(const Status &status) const { return status.text; }
    QString operator()(Time time) const { return formatTime(time).replace(u'T', u' '); }

    QString operator()(const Share &share) const
    {
        const auto part = [&](qint64 amount) {
            return share.of == Share::Of::Memory ? roundedMemory({amount}) : (*this)(amount);
        };
        return part(share.used) + " / " + part(share.total);
    }
};

struct Ordering {
    bool operator()(const QString &a, const QString &b) const { return naturalLess(a, b); }
    bool operator()(const Status &a, const Status &b) const { return a.text < b.text; }
    bool operator()(const Share &a, const Share &b) const
    {
        return std::pair(a.fraction(), a.total) < std::pair(b.fraction(), b.total);
    }
    bool operator()(const auto &a, const auto &b) const { return a < b; }
};

} // namespace

QString toText(const Value &value)
{
    return std::visit(Spelling(), value);
}

bool valueLess(const Value &left, const Value &right)
{
    if (left.index() != right.index())
        return left.index() < right.index();
    return std::visit([&]<class T>(const T &typed) { return Ordering()(typed, std::get<T>(right)); }, left);
}

} // namespace jobdeck
