#include "Dependency.h"

#include "core/HostList.h"
#include "core/Names.h"

namespace jobdeck {
namespace {

constexpr Name<Dependency::Kind> dependencyNames[] = {
    {Dependency::Kind::After, u"after"},
    {Dependency::Kind::AfterAny, u"afterany"},
    {Dependency::Kind::AfterOk, u"afterok"},
    {Dependency::Kind::AfterNotOk, u"afternotok"},
    {Dependency::Kind::AfterCorresponding, u"aftercorr"},
    {Dependency::Kind::AfterBurstBuffer, u"afterburstbuffer"},
    {Dependency::Kind::Singleton, u"singleton"},
};

bool appendTerms(std::vector<Dependency::Term> &terms, QStringView item)
{
    const bool hasFailed = item.endsWith(u"(failed)");
    if (hasFailed || item.endsWith(u"(unfulfilled)"))
        item = item.left(item.lastIndexOf(u'('));
    auto parts = splitOutsideBrackets(item, u":");
    const auto named = parts.isEmpty() ? std::nullopt : valueIn<Dependency::Kind>(dependencyNames, parts.first());
    if (named)
        parts.removeFirst();
    if (named == Dependency::Kind::Singleton) {
        terms.push_back({.kind = *named});
        return parts.isEmpty();
    }
    for (const QStringView part : std::as_const(parts)) {
        const qsizetype plus = part.indexOf(u'+');
        const QStringView id = plus < 0 ? part : part.left(plus);
        const auto job = JobRef::parse(id);
        bool hasGoodDelay = true;
        const Minutes delay(plus < 0 ? 0 : part.mid(plus + 1).toUInt(&hasGoodDelay));
        if (!job || !job->step.isEmpty() || !hasGoodDelay)
            return false;
        terms.push_back({named.value_or(Dependency::Kind::AfterAny), *job, id.endsWith(u"_*"), delay, hasFailed});
    }
    return !parts.isEmpty();
}

} // namespace

std::optional<Dependency> Dependency::parse(QStringView text)
{
    Dependency dependency{.needsAll = !text.contains(u'?')};
    if (text == u"0")
        return dependency;
    for (const QStringView item : splitOutsideBrackets(text, u",?")) {
        if (!appendTerms(dependency.terms, item))
            return std::nullopt;
    }
    return dependency;
}

QString Dependency::toString() const
{
    QStringList items;
    for (const Term &term : terms) {
        QString text = nameIn<Kind>(dependencyNames, term.kind).full.toString();
        if (term.kind != Kind::Singleton)
            text += u':' + term.job.toString() + (term.isWholeArray ? "_*" : "");
        if (term.delay.count() > 0)
            text += u'+' + QString::number(term.delay.count());
        items << text + (term.hasFailed ? "(failed)" : "(unfulfilled)");
    }
    return items.join(needsAll ? u',' : u'?');
}

bool Dependency::isHopeless() const
{
    return needsAll ? std::ranges::any_of(terms, &Term::hasFailed)
                    : !terms.empty() && std::ranges::all_of(terms, &Term::hasFailed);
}

} // namespace jobdeck
