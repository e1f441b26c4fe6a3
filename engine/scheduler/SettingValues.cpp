#include "SettingValues.h"

#include "core/Tr.h"

namespace jobdeck {
namespace {

bool isOneOf(const QString &text, const QStringList &words)
{
    return words.contains(text, Qt::CaseInsensitive);
}

template <class T>
bool storeIfSet(const std::optional<T> &value, T &into)
{
    into = value.value_or(into);
    return value.has_value();
}

template <class T>
bool readCount(const QString &text, T &into)
{
    bool isNumber = false;
    const qint64 count = text.toLongLong(&isNumber);
    const bool fits = isNumber && count >= 0 && std::in_range<T>(count);
    return storeIfSet(fits ? std::optional(T(count)) : std::nullopt, into);
}

} // namespace

Error unsupportedSetting(const Setting &setting)
{
    return {Error::Kind::Unsupported, Tr::tr("The embedded engine does not implement %1.").arg(setting.key)};
}

Error invalidSetting(const Setting &setting)
{
    return refusal(Tr::tr("\"%1\" is not a valid value for %2.").arg(setting.value, setting.key));
}

bool readValue(const QString &text, QString &into)
{
    into = text;
    return true;
}

bool readValue(const QString &text, bool &into)
{
    const bool isYes = isOneOf(text, {"yes", "y", "true", "1"});
    return storeIfSet(isYes || isOneOf(text, {"no", "n", "false", "0"}) ? std::optional(isYes) : std::nullopt, into);
}

bool readValue(const QString &text, int &into)
{
    return readCount(text, into);
}

bool readValue(const QString &text, quint32 &into)
{
    return readCount(text, into);
}

bool readValue(const QString &text, qint64 &into)
{
    return readCount(text, into);
}

bool readValue(const QString &text, double &into)
{
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return storeIfSet(isNumber && number >= 0 && number < 1e12 ? std::optional(number) : std::nullopt, into);
}

bool readValue(const QString &text, Seconds &into)
{
    quint32 count = 0;
    return storeIfSet(readCount(text, count) ? std::optional(Seconds(count)) : std::nullopt, into);
}

bool readValue(const QString &text, TimeLimit &into)
{
    return storeIfSet(parseTimeLimit(text), into);
}

bool readValue(const QString &text, Mebibytes &into)
{
    return storeIfSet(parseMemory(text), into);
}

bool readValue(const QString &text, std::optional<int> &into)
{
    int count = 0;
    if (isOneOf(text, {"UNLIMITED", "INFINITE", "-1"}))
        into.reset();
    else if (readCount(text, count))
        into = count;
    else
        return false;
    return true;
}

bool readValue(const QString &text, std::optional<TimeLimit> &into)
{
    const auto limit = parseTimeLimit(text);
    const bool isValid = limit || isOneOf(text, {"NONE"});
    into = isValid ? limit : into;
    return isValid;
}

bool readMemory(const QString &text, MemoryRequest::Per per, std::optional<MemoryRequest> &into)
{
    const auto amount = isOneOf(text, {"UNLIMITED", "INFINITE"}) ? Mebibytes{} : parseMemory(text);
    if (amount)
        into = amount->count > 0 ? std::optional(MemoryRequest{*amount, per}) : std::nullopt;
    return amount.has_value();
}

bool editList(const Setting &setting, QStringView key, QStringList &list)
{
    const bool adds = setting.key.endsWith(u'+');
    const bool removes = setting.key.endsWith(u'-');
    if (key.compare(QStringView(setting.key).chopped(adds || removes ? 1 : 0), Qt::CaseInsensitive) != 0)
        return false;
    if (!adds && !removes)
        list.clear();
    for (const QString &item : setting.value.split(u',', Qt::SkipEmptyParts)) {
        list.removeAll(item);
        if (!removes && item.compare("ALL", Qt::CaseInsensitive) != 0)
            list << item;
    }
    return true;
}

Result<> SettingReader::result() const
{
    if (!m_isValid)
        return unsupportedSetting(m_setting);
    return *m_isValid ? Result<>() : invalidSetting(m_setting);
}

} // namespace jobdeck
