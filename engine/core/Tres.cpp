#include "Tres.h"

#include "HostList.h"

namespace jobdeck {
namespace {

std::optional<qint64> parseGresCount(QStringView text)
{
    const qsizetype power = text.isEmpty() ? 0 : QStringView(u"KMGT").indexOf(text.back().toUpper()) + 1;
    bool isNumber = false;
    const qint64 count = (power > 0 ? text.chopped(1) : text).toLongLong(&isNumber);
    if (!isNumber || count < 0 || count > (qint64(1) << (50 - 10 * power)))
        return std::nullopt;
    return count << (10 * power);
}

Gres namedGres(QStringView nameAndType, qint64 count)
{
    const qsizetype colon = nameAndType.indexOf(u':');
    if (colon < 0)
        return {.name = nameAndType.toString(), .count = count};
    return {.name = nameAndType.left(colon).toString(), .type = nameAndType.mid(colon + 1).toString(), .count = count};
}

} // namespace

std::optional<GresList> parseGres(QStringView text)
{
    GresList list;
    for (QStringView item : splitOutsideBrackets(text)) {
        if (const qsizetype note = item.indexOf(u'('); note >= 0)
            item = item.left(note);
        if (item.startsWith(u"gres:") || item.startsWith(u"gres/"))
            item = item.mid(5);
        const qsizetype last = std::max(item.lastIndexOf(u':'), item.lastIndexOf(u'='));
        const auto count = last < 0 ? std::nullopt : parseGresCount(item.mid(last + 1));
        const Gres gres = namedGres(count ? item.left(last) : item, count.value_or(1));
        if (gres.name.isEmpty() || gres.type.contains(u':') || item.endsWith(u':'))
            return std::nullopt;
        list << gres;
    }
    return list;
}

QString formatGres(const GresList &list)
{
    QStringList items;
    for (const Gres &gres : list)
        items << gres.name + (gres.type.isEmpty() ? "" : u':' + gres.type) + u':' + QString::number(gres.count);
    return items.join(u',');
}

qint64 countGres(const GresList &list, QStringView name, QStringView type)
{
    qint64 total = 0;
    for (const Gres &gres : list) {
        if (gres.name == name && (type.isEmpty() || gres.type == type))
            total += gres.count;
    }
    return total;
}

void addGres(GresList &list, const Gres &more)
{
    const auto same =
        std::ranges::find_if(list, [&](const Gres &g) { return g.name == more.name && g.type == more.type; });
    if (same == list.end()) {
        if (more.count != 0)
            list << more;
    } else if (same->count + more.count == 0) {
        list.erase(same);
    } else {
        same->count += more.count;
    }
}

qint64 Tres::amountOf(QStringView name) const
{
    if (name == u"cpu")
        return cpus;
    if (name == u"mem")
        return memory.count;
    if (name == u"node")
        return nodes;
    if (name == u"billing")
        return billing;
    const Gres wanted = namedGres(name.mid(name.indexOf(u'/') + 1), 0);
    return countGres(name.startsWith(u"license/") ? licences : gres, wanted.name, wanted.type);
}

void Tres::add(const Tres &other, qint64 times)
{
    cpus += other.cpus * times;
    memory += other.memory * times;
    nodes += other.nodes * times;
    billing += other.billing * times;
    for (const Gres &more : other.gres)
        addGres(gres, {more.name, more.type, more.count * times});
    for (const Gres &more : other.licences)
        addGres(licences, {more.name, more.type, more.count * times});
}

Tres parseTres(QStringView text)
{
    Tres tres;
    GresList totals;
    for (const QStringView item : text.tokenize(u',')) {
        const qsizetype equals = item.lastIndexOf(u'=');
        const QStringView name = item.left(std::max<qsizetype>(equals, 0));
        const QStringView value = item.mid(equals + 1);
        const qint64 count = parseGresCount(value).value_or(0);
        if (name == u"cpu")
            tres.cpus = count;
        else if (name == u"mem")
            tres.memory = parsePrintedMemory(value).value_or(Mebibytes{});
        else if (name == u"node")
            tres.nodes = count;
        else if (name == u"billing")
            tres.billing = count;
        else if (name.startsWith(u"gres/"))
            addGres(name.contains(u':') ? tres.gres : totals, namedGres(name.mid(5), count));
        else if (name.startsWith(u"license/"))
            addGres(tres.licences, namedGres(name.mid(8), count));
    }
    // An untyped entry is the sum over all types, so only what the typed ones leave is new.
    for (const Gres &total : std::as_const(totals))
        addGres(tres.gres, {total.name, {}, std::max<qint64>(total.count - countGres(tres.gres, total.name), 0)});
    return tres;
}

QString formatTres(const Tres &tres)
{
    QStringList items;
    const auto add = [&](const QString &name, qint64 count) {
        const QString item = name + u'=' + (name == "mem" ? formatMemory({count}) : QString::number(count));
        if (count > 0 && !items.contains(item))
            items << item;
    };
    add("cpu", tres.cpus);
    add("mem", tres.memory.count);
    add("node", tres.nodes);
    add("billing", tres.billing);
    for (const Gres &gres : tres.gres) {
        add("gres/" + gres.name, countGres(tres.gres, gres.name));
        if (!gres.type.isEmpty())
            add("gres/" + gres.name + u':' + gres.type, gres.count);
    }
    for (const Gres &licence : tres.licences)
        add("license/" + licence.name, licence.count);
    return items.join(u',');
}

} // namespace jobdeck
