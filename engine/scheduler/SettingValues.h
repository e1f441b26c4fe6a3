#pragma once

#include "core/JobSpec.h"
#include "core/Result.h"
#include "core/Setting.h"

namespace jobdeck {

Error unsupportedSetting(const Setting &setting);
Error invalidSetting(const Setting &setting);

// Each reads a value as slurm.conf and scontrol spell it, and leaves `into` alone if it is malformed.
bool readValue(const QString &text, QString &into);
bool readValue(const QString &text, bool &into);
bool readValue(const QString &text, int &into);
bool readValue(const QString &text, quint32 &into);
bool readValue(const QString &text, qint64 &into);
bool readValue(const QString &text, double &into);
bool readValue(const QString &text, Seconds &into); // a plain number
bool readValue(const QString &text, TimeLimit &into);
bool readValue(const QString &text, Mebibytes &into);
bool readValue(const QString &text, std::optional<int> &into); // UNLIMITED unsets it
bool readValue(const QString &text, std::optional<TimeLimit> &into);
bool readMemory(const QString &text, MemoryRequest::Per per, std::optional<MemoryRequest> &into);

// Follows Key=, Key+= and Key-= on a list. False if the setting has another key.
bool editList(const Setting &setting, QStringView key, QStringList &list);

// Matches one setting against keys in turn: reader(u"MaxTime", maxTime)(u"Hidden", isHidden)...
class SettingReader {
public:
    explicit SettingReader(const Setting &setting) : m_setting(setting) {}

    template <class T>
    SettingReader &operator()(QStringView key, T &&into)
    {
        if constexpr (std::is_same_v<T, QStringList &>) {
            if (editList(m_setting, key, into))
                m_isValid = true;
        } else if (m_setting.is(key)) {
            if constexpr (std::is_invocable_v<T, const QString &>)
                m_isValid = into(m_setting.value);
            else
                m_isValid = readValue(m_setting.value, into);
        }
        return *this;
    }

    bool isKnown() const { return m_isValid.has_value(); }
    Result<> result() const;

private:
    const Setting &m_setting;
    std::optional<bool> m_isValid;
};

} // namespace jobdeck
