#include "ConfFile.h"

#include "core/Tr.h"

#include <QDir>
#include <QRegularExpression>
#include <QTextStream>

namespace jobdeck {
namespace {

constexpr qint64 maxConfMebibytes = 64;
constexpr int maxConfFiles = 1000;

class ConfReader {
public:
    QList<ConfLine> lines;

    Result<> readFile(const QString &path)
    {
        const QFileInfo info(path);
        QFile file(path);
        if (!info.isFile() || !file.open(QIODevice::ReadOnly))
            return failure(Tr::tr("Cannot read %1: %2")
                               .arg(path, info.isFile() ? file.errorString() : Tr::tr("there is no such file")));
        if (m_open.contains(info.canonicalFilePath()))
            return failure(Tr::tr("%1 includes itself.").arg(path));
        m_bytes += file.size();
        if (m_bytes > maxConfMebibytes << 20 || ++m_files > maxConfFiles)
            return failure(Tr::tr("%1: a configuration may have at most %2 MiB in %3 files.")
                               .arg(path)
                               .arg(maxConfMebibytes)
                               .arg(maxConfFiles));
        m_open << info.canonicalFilePath();
        auto result = readText(QTextStream(&file).readAll(), path);
        m_open.removeLast();
        return result;
    }

    Result<> readText(const QString &text, const QString &path)
    {
        static const QRegularExpression lineEnd("\r\n|\n|\r");
        static const QRegularExpression comment(R"((?<!\\)#.*)");
        ConfLine line{.file = path};
        QString joined;
        int number = 0;
        for (QString part : text.split(lineEnd) + QStringList{QString()}) {
            line.number = joined.isEmpty() ? number + 1 : line.number;
            ++number;
            joined += part.remove(comment).replace("\\#", "#");
            if (const QString trimmed = joined.trimmed(); trimmed.endsWith(u'\\'))
                joined = trimmed.chopped(1);
            else if (auto added = addLine(line, std::exchange(joined, {}).trimmed()); !added)
                return added;
        }
        return {};
    }

private:
    Result<> addLine(ConfLine line, const QString &text)
    {
        constexpr auto unicode = QRegularExpression::UseUnicodePropertiesOption;
        static const QRegularExpression include(R"(^include\s+(.+)$)",
                                                QRegularExpression::CaseInsensitiveOption | unicode);
        static const QRegularExpression pair(
            R"re(\G\s*([A-Za-z][\w.-]*\+?)\s*=(?:\s+(?=[^\s=]+(?:\s|$)))?(?:"([^"]*)"|(\S*)))re", unicode);
        if (const auto match = include.match(text); match.hasMatch()) {
            const QString name = match.captured(1).replace("%c", m_clusterName);
            const Result<> included = readFile(QFileInfo(line.file).dir().filePath(name));
            return included ? included : line.blame(included.error().message);
        }
        for (qsizetype at = 0; at < text.size();) {
            const auto match = pair.match(text, at);
            if (!match.hasMatch())
                return line.blame(Tr::tr("expected Key=Value, found \"%1\".").arg(text.mid(at, 60).trimmed()));
            line.settings << Setting{match.captured(1), match.captured(2) + match.captured(3)};
            at = match.capturedEnd();
        }
        if (const QString name = valueOf(line.settings, u"ClusterName"); !name.isEmpty())
            m_clusterName = name;
        if (!line.settings.isEmpty())
            lines << line;
        return {};
    }

    QStringList m_open;
    QString m_clusterName;
    qint64 m_bytes = 0;
    int m_files = 0;
};

} // namespace

Error ConfLine::blame(const QString &message) const
{
    return failure(Tr::tr("%1, line %2: %3").arg(file, QString::number(number), message));
}

Result<QList<ConfLine>> readConfFile(const QString &path)
{
    ConfReader reader;
    const Result<> read = reader.readFile(path);
    return read ? Result(reader.lines) : read.error();
}

Result<QList<ConfLine>> parseConfText(const QString &text, const QString &path)
{
    ConfReader reader;
    const Result<> read = reader.readText(text, path);
    return read ? Result(reader.lines) : read.error();
}

} // namespace jobdeck
