#include "Constraint.h"

namespace jobdeck {
namespace {

using Condition = Constraint::Condition;

class ConstraintReader {
public:
    explicit ConstraintReader(QStringView text) : m_rest(text) {}

    std::optional<Constraint> read()
    {
        const Condition common = m_rest.isEmpty() ? always() : expression(0);
        if (m_result.choices.empty())
            m_result.choices = {always()};
        for (Condition &choice : m_result.choices)
            choice = both(choice, common);
        return m_isValid && m_rest.isEmpty() ? std::optional(m_result) : std::nullopt;
    }

private:
    static constexpr int maxDepth = 8;
    static constexpr std::size_t maxAlternatives = 1024;

    static Condition always() { return {QStringList()}; }

    bool take(QChar symbol)
    {
        const bool isNext = m_rest.startsWith(symbol);
        m_rest = m_rest.mid(isNext ? 1 : 0);
        return isNext;
    }

    QStringView word()
    {
        const auto end = std::ranges::find_if(m_rest, [](QChar c) { return QStringView(u"&,|*()[]").contains(c); });
        const QStringView text = m_rest.left(end - m_rest.begin());
        m_rest = m_rest.mid(text.size());
        m_isValid = m_isValid && !text.isEmpty();
        return text;
    }

    Condition both(const Condition &left, const Condition &right)
    {
        m_isValid = m_isValid && left.size() * right.size() <= maxAlternatives;
        Condition product;
        for (std::size_t i = 0; m_isValid && i < left.size() * right.size(); ++i)
            product.push_back(left[i / right.size()] + right[i % right.size()]);
        return product;
    }

    // Slurm gives & and | the same rank, and reads from left to right.
    Condition expression(int depth)
    {
        Condition condition = term(depth);
        while (m_isValid) {
            if (take(u'&') || take(u','))
                condition = both(condition, term(depth));
            else if (take(u'|'))
                std::ranges::copy(term(depth), std::back_inserter(condition));
            else
                break;
        }
        return condition;
    }

    Condition term(int depth)
    {
        Condition condition;
        if (depth == 0 && m_result.choices.empty() && take(u'[')) {
            for (const QStringList &alternative : expression(1))
                m_result.choices.push_back({alternative});
            m_isValid = m_isValid && take(u']');
            return always();
        }
        if (depth < maxDepth && take(u'(')) {
            condition = expression(depth + 1);
            m_isValid = m_isValid && take(u')');
        } else {
            m_result.features << word().toString();
            condition = {{m_result.features.last()}};
        }
        if (!take(u'*'))
            return condition;
        m_result.counts.push_back({condition, word().toInt()});
        m_isValid = m_isValid && m_result.counts.back().nodes > 0;
        return always();
    }

    QStringView m_rest;
    Constraint m_result;
    bool m_isValid = true;
};

} // namespace

std::optional<Constraint> Constraint::parse(QStringView text)
{
    return ConstraintReader(text).read();
}

bool Constraint::holds(const Condition &condition, const QStringList &features)
{
    const auto isPresent = [&](const QString &feature) { return features.contains(feature); };
    return std::ranges::any_of(condition, [&](const QStringList &all) { return std::ranges::all_of(all, isPresent); });
}

} // namespace jobdeck
