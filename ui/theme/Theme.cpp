#include "Theme.h"

#include "FlatStyle.h"

#include <QApplication>
#include <QFontDatabase>
#include <QToolTip>

namespace jobdeck {
namespace {

struct RoleColours {
    QPalette::ColorRole role;
    QRgb light;
    QRgb dark;
};

constexpr RoleColours roleColours[] = {
    {QPalette::Window, 0xf4f5f7, 0x25282e},      {QPalette::WindowText, 0x1f2430, 0xe2e5ea},
    {QPalette::Base, 0xffffff, 0x1c1e23},        {QPalette::AlternateBase, 0xf8f9fb, 0x212429},
    {QPalette::Text, 0x1f2430, 0xe2e5ea},        {QPalette::PlaceholderText, 0x687180, 0x939ba8},
    {QPalette::Button, 0xffffff, 0x32363e},      {QPalette::ButtonText, 0x1f2430, 0xe2e5ea},
    {QPalette::Highlight, 0x2a66d4, 0x3b74dc},   {QPalette::HighlightedText, 0xffffff, 0xffffff},
    {QPalette::Link, 0x2a66d4, 0x78a9ff},        {QPalette::ToolTipBase, 0xffffff, 0x32363e},
    {QPalette::ToolTipText, 0x1f2430, 0xe2e5ea}, {QPalette::Light, 0xffffff, 0x4a4f59},
    {QPalette::Midlight, 0xeceef2, 0x2b2e35},    {QPalette::Mid, 0xd7dbe2, 0x3d424b},
    {QPalette::Dark, 0xb4bac5, 0x5a616d},        {QPalette::Shadow, 0x232833, 0x15171b},
};

QPalette themePalette(bool dark)
{
    QPalette palette;
    for (const RoleColours &colours : roleColours)
        palette.setColor(colours.role, QColor(dark ? colours.dark : colours.light));
    const QColor faded = blend(palette.color(QPalette::Text), palette.color(QPalette::Window), 0.58);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, faded);
    return palette;
}

} // namespace

void applyTheme(Theme theme)
{
    // The desktop's palette can only be seen before ours replaces it.
    static const bool isDesktopDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle(new FlatStyle);
        return dark;
    }();
    const QPalette palette = themePalette(theme == Theme::System ? isDesktopDark : theme == Theme::Dark);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

bool isDark(const QPalette &palette)
{
    return palette.color(QPalette::Window).lightness() < 128;
}

QColor colourOf(Tone tone, const QPalette &palette)
{
    const auto pick = [&](QRgb light, QRgb dark) { return QColor(isDark(palette) ? dark : light); };
    switch (tone) {
    case Tone::Waiting: return pick(0x7c5cd0, 0xb39df2);
    case Tone::Active: return pick(0x2a6fdb, 0x5f9bf5);
    case Tone::Good: return pick(0x1e8a4c, 0x54c487);
    case Tone::Warning: return pick(0xb86e00, 0xe8ad4a);
    case Tone::Bad: return pick(0xcf3434, 0xf27373);
    case Tone::Neutral: break;
    }
    return palette.color(QPalette::PlaceholderText);
}

QColor blend(const QColor &from, const QColor &to, double amount)
{
    const auto mix = [&](int a, int b) { return qRound(a + (b - a) * amount); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QFont codeFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

QFont scaledFont(QFont font, double factor, QFont::Weight weight)
{
    font.setPointSizeF(font.pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

} // namespace jobdeck
