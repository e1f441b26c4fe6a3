#pragma once

#include "models/Value.h"

#include <QFont>
#include <QPalette>

namespace jobdeck {

enum class Theme { System, Light, Dark };

// Sets the application's style and palette. Lines are drawn in QPalette::Mid, and quiet text in PlaceholderText.
void applyTheme(Theme theme);

bool isDark(const QPalette &palette);
// Readable as text on the palette's backgrounds.
QColor colourOf(Tone tone, const QPalette &palette);
// `amount` of the way from one colour to the other.
QColor blend(const QColor &from, const QColor &to, double amount);

QFont codeFont();
QFont scaledFont(QFont font, double factor, QFont::Weight weight = QFont::Normal);

} // namespace jobdeck
