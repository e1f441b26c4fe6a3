#pragma once

#include "Fields.h"

#include <QList>
#include <QString>

namespace jobdeck {

// A Key=Value pair as slurm.conf, scontrol and sacctmgr spell it. For Key+=Value, the key ends in the sign.
struct Setting {
    QString key;
    QString value;

    bool is(QStringView name) const { return name.compare(key, Qt::CaseInsensitive) == 0; }

    JOBDECK_FIELDS(key, value)
    bool operator==(const Setting &) const = default;
};
using Settings = QList<Setting>;

// The last value given for `key`, in any letter case.
inline QString valueOf(const Settings &settings, QStringView key)
{
    const auto last =
        std::find_if(settings.crbegin(), settings.crend(), [&](const Setting &setting) { return setting.is(key); });
    return last == settings.crend() ? QString() : last->value;
}

} // namespace jobdeck
