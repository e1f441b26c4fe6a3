#include "ScriptEditor.h"

#include "ui/theme/Theme.h"

#include <Qsci/qscilexerbash.h>

#include <QEvent>
#include <QGuiApplication>

namespace jobdeck {
namespace {

constexpr int optionIndicator = 8; // the first that lexers leave to us
constexpr int valueIndicator = 9;
constexpr int refusalMarker = 0;

} // namespace

ScriptEditor::ScriptEditor()
{
    setAccessibleName(tr("Script"));
    setFrameShape(NoFrame);
    setUtf8(true);
    setEolMode(EolUnix);
    setLexer(new QsciLexerBash(this));
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setTabWidth(4);
    setMarginLineNumbers(0, true);
    setMarginWidth(1, 10);
    setMarginMarkerMask(1, 0);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setExtraAscent(2);
    setExtraDescent(2);
    indicatorDefine(TextColorIndicator, optionIndicator);
    indicatorDefine(TextColorIndicator, valueIndicator);
    markerDefine(Background, refusalMarker);
    applyPalette();
    rescan();
    connect(this, &QsciScintilla::textChanged, this, &ScriptEditor::rescan);
}

void ScriptEditor::load(const QByteArray &script)
{
    const bool wasReadOnly = isReadOnly();
    m_explanation = {};
    setReadOnly(false);
    apply({{0, length()}, script});
    setReadOnly(wasReadOnly);
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    SendScintilla(SCI_SETSAVEPOINT);
    SendScintilla(SCI_GOTOPOS, 0UL);
    // sbatch refuses carriage returns, so they should be seen.
    setEolVisibility(script.contains('\r'));
}

void ScriptEditor::explain(const EmptyState &why)
{
    load({});
    m_explanation = why;
    setMarginWidth(0, 0);
    viewport()->update();
}

QByteArray ScriptEditor::script() const
{
    QByteArray bytes(length() + 1, Qt::Uninitialized);
    SendScintilla(SCI_GETTEXT, static_cast<unsigned long>(bytes.size()), static_cast<void *>(bytes.data()));
    bytes.chop(1);
    return bytes;
}

void ScriptEditor::apply(const Edit &edit)
{
    m_isEditing = true;
    SendScintilla(SCI_SETTARGETSTART, static_cast<unsigned long>(edit.range.begin));
    SendScintilla(SCI_SETTARGETEND, static_cast<unsigned long>(edit.range.end));
    SendScintilla(SCI_REPLACETARGET, uintptr_t(edit.bytes.size()), edit.bytes.constData());
    m_isEditing = false;
    rescan();
}

void ScriptEditor::markLine(int line)
{
    markerAdd(line - 1, refusalMarker);
    setCursorPosition(line - 1, 0);
    ensureLineVisible(line - 1);
}

void ScriptEditor::rescan()
{
    if (m_isEditing)
        return;
    const QByteArray bytes = script();
    m_header = scanScript(bytes);
    markerDeleteAll(refusalMarker);
    setMarginWidth(0, QString(std::max<qsizetype>(QString::number(lines()).size(), 2) + 2, u'9'));
    const auto colour = [this](int indicator, int message, qsizetype begin, qsizetype end) {
        SendScintilla(SCI_SETINDICATORCURRENT, indicator);
        SendScintilla(message, static_cast<unsigned long>(begin), long(end - begin));
    };
    colour(optionIndicator, SCI_INDICATORCLEARRANGE, 0, bytes.size());
    colour(valueIndicator, SCI_INDICATORCLEARRANGE, 0, bytes.size());
    // Only what sbatch will read is coloured: a directive that it ignores stays a grey comment.
    for (const HeaderComponent &component : std::as_const(m_header.components)) {
        for (const ScriptWord &word : component.words) {
            const QByteArray typed = bytes.sliced(word.range.begin, word.range.size());
            const qsizetype equals = typed.indexOf('=');
            const qsizetype value = word.range.begin + (!typed.startsWith('-') ? 0
                                                        : equals < 0           ? typed.size()
                                                                               : equals + 1);
            colour(optionIndicator, SCI_INDICATORFILLRANGE, word.range.begin, value);
            colour(valueIndicator, SCI_INDICATORFILLRANGE, value, word.range.end);
            const qsizetype lineStart = bytes.lastIndexOf('\n', word.range.begin) + 1;
            colour(optionIndicator, SCI_INDICATORFILLRANGE, lineStart, std::min(lineStart + 7, word.range.begin));
        }
    }
    emit scriptChanged();
}

void ScriptEditor::applyPalette()
{
    const QPalette colours = QGuiApplication::palette();
    const QColor paper = colours.color(QPalette::Base);
    const QColor ink = colours.color(QPalette::Text);
    QsciLexer *bash = lexer();
    bash->setDefaultFont(codeFont());
    bash->setDefaultPaper(paper);
    bash->setDefaultColor(ink);
    bash->setFont(codeFont());
    bash->setPaper(paper);
    bash->setColor(ink);
    using Bash = QsciLexerBash;
    static constexpr std::pair<int, Tone> tones[] = {{Bash::Comment, Tone::Neutral},
                                                     {Bash::Keyword, Tone::Waiting},
                                                     {Bash::Error, Tone::Bad},
                                                     {Bash::DoubleQuotedString, Tone::Good},
                                                     {Bash::SingleQuotedString, Tone::Good},
                                                     {Bash::SingleQuotedHereDocument, Tone::Good},
                                                     {Bash::Scalar, Tone::Warning},
                                                     {Bash::ParameterExpansion, Tone::Warning},
                                                     {Bash::Backticks, Tone::Warning}};
    for (const auto &[style, tone] : tones)
        bash->setColor(colourOf(tone, colours), style);
    SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, paper);
    SendScintilla(SCI_STYLESETFORE, STYLE_DEFAULT, colourOf(Tone::Bad, colours)); // bytes that are not text
    setIndicatorForegroundColor(colourOf(Tone::Active, colours), optionIndicator);
    setIndicatorForegroundColor(ink, valueIndicator);
    setMarkerBackgroundColor(blend(paper, colourOf(Tone::Bad, colours), 0.18), refusalMarker);
    setMarginsFont(codeFont());
    setMarginsBackgroundColor(paper);
    setMarginsForegroundColor(colours.color(QPalette::Dark));
    setMarginType(1, SymbolMarginDefaultBackgroundColor);
    setCaretForegroundColor(ink);
    setSelectionBackgroundColor(blend(paper, colours.color(QPalette::Highlight), 0.3));
    resetSelectionForegroundColor();
}

void ScriptEditor::changeEvent(QEvent *event)
{
    QsciScintilla::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && lexer())
        applyPalette();
}

void ScriptEditor::paintEvent(QPaintEvent *event)
{
    QsciScintilla::paintEvent(event);
    if (length() == 0)
        m_explanation.paint(viewport());
}

} // namespace jobdeck
