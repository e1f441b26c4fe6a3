#include "OptionForm.h"

#include "ScriptEditor.h"
#include "script/JobReading.h"
#include "ui/theme/Theme.h"

#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace jobdeck {
namespace {

QComboBox *suggestions(const QStringList &values = {})
{
    auto *box = new QComboBox;
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr);
    box->setFocusPolicy(Qt::StrongFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMaxVisibleItems(20);
    box->addItems(values);
    return box;
}

QLabel *wrappingLabel()
{
    QLabel *label = plainLabel({}, QPalette::PlaceholderText);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

} // namespace

OptionForm::OptionForm(ScriptEditor &editor, Cluster &cluster)
    : m_editor(editor),
      m_cluster(cluster),
      m_layout(new QGridLayout(new QWidget)),
      m_partitions(suggestions()),
      m_remarks(wrappingLabel())
{
    m_layout->setContentsMargins(14, 0, 14, 8);
    m_layout->setVerticalSpacing(4);
    m_layout->setHorizontalSpacing(10);
    addHeading(tr("Job"));
    addField("job-name", tr("the script's name"));
    addField("partition", {}, m_partitions);
    addField("time", tr("hours:minutes:seconds"),
             suggestions({"00:10:00", "01:00:00", "04:00:00", "12:00:00", "1-00:00:00"}));
    addField("array", tr("such as 1-10"));
    addField("account", tr("your default"));
    addField("qos", tr("your default"));
    addHeading(tr("Resources"));
    addField("nodes", tr("as many as needed"));
    addField("ntasks", tr("one a node"));
    addField("cpus-per-task", "1");
    addField("mem", tr("such as 4G"));
    addField("gpus", tr("none"));
    addField("gres", tr("such as gpu:2"));
    addHeading(tr("Output and mail"));
    addField("output", "slurm-%j.out");
    addField("error", tr("with the output"));
    addField("mail-type", tr("never"), suggestions({"END,FAIL", "FAIL", "BEGIN,END,FAIL", "ALL"}));
    addField("mail-user", tr("your user name"));
    m_remarks->setContentsMargins(0, 8, 0, 0);
    addWideRow(m_remarks);
    m_layout->setRowStretch(m_layout->rowCount(), 1);
    m_layout->setColumnStretch(1, 1);

    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setWidget(m_layout->parentWidget());
    connect(&editor, &ScriptEditor::scriptChanged, this, &OptionForm::showScript);
    connect(&cluster, &Cluster::updated, this, &OptionForm::showPartitions);
    showPartitions();
    showScript();
}

void OptionForm::addWideRow(QWidget *widget)
{
    m_layout->addWidget(widget, m_layout->rowCount(), 0, 1, 2);
}

void OptionForm::addHeading(const QString &text)
{
    QLabel *heading = plainLabel(text);
    heading->setFont(scaledFont(font(), 1, QFont::Bold));
    heading->setContentsMargins(0, 9, 0, 1);
    addWideRow(heading);
}

void OptionForm::addField(const QString &option, const QString &placeholder, QComboBox *choices)
{
    const Field field{option, choices ? choices->lineEdit() : new QLineEdit, wrappingLabel()};
    QWidget *input = choices ? static_cast<QWidget *>(choices) : field.edit;
    const JobOption *about = findJobOption(option);
    QLabel *label = plainLabel(about->label());

    field.edit->setObjectName(option);
    field.edit->setPlaceholderText(placeholder);
    field.note->setObjectName(option + "-note");
    input->setAccessibleName(about->label());
    input->installEventFilter(this);
    for (QWidget *widget : {static_cast<QWidget *>(label), input})
        widget->setToolTip(plainTip("--" + option + u'\n' + about->help()));
    const int row = m_layout->rowCount();
    m_layout->addWidget(label, row, 0);
    m_layout->addWidget(input, row, 1);
    m_layout->addWidget(field.note, row + 1, 1);
    m_fields << field;
    connect(field.edit, &QLineEdit::textEdited, this, [this, field](const QString &text) { write(field, text); });
    if (choices)
        connect(choices, &QComboBox::textActivated, this, [this, field](const QString &text) { write(field, text); });
}

// What is typed in one field is one undo step. Each key takes the last one's edit back first, so that emptying
// a field and filling it again leaves the option on its own line, with its spelling and its comment.
void OptionForm::write(const Field &field, const QString &value)
{
    m_isWriting = true;
    if (std::exchange(m_openEdit, {}) == field.option && m_editor.isModified())
        m_editor.undo();
    const QByteArray script = m_editor.script();
    const ScriptHeader header = scanScript(script);
    const auto edit = value.trimmed().isEmpty() ? removeOption(script, header, field.option)
                                                : setOption(script, header, field.option, value.trimmed());
    if (edit && withEdit(script, *edit) != script) {
        m_editor.apply(*edit);
        m_openEdit = field.option;
    }
    showScript();
    m_isWriting = false;
    if (!edit)
        showNote(field, edit.error().message);
}

void OptionForm::showScript()
{
    if (!m_isWriting)
        m_openEdit.clear();
    const GivenOptions options = m_editor.header().optionsOf(0);
    for (const Field &field : std::as_const(m_fields)) {
        const QString value = optionValue(m_editor.header(), field.option).value_or(QString());
        if (!m_isWriting && field.edit->text() != value) {
            field.edit->setText(value);
            field.edit->setCursorPosition(0);
        }
        QList<Complaint> problems;
        if (const GivenOption *given = options.find(field.option))
            problems = readJob({{*given}}, wallClock()).problems;
        showNote(field, problems.isEmpty() ? QString() : problems.first().message);
    }
    m_remarks->setText(remarks());
    m_remarks->setVisible(!m_remarks->text().isEmpty());
}

void OptionForm::showNote(const Field &field, const QString &problem)
{
    if (!problem.isEmpty()) {
        QPalette colours;
        colours.setColor(QPalette::PlaceholderText, colourOf(Tone::Bad, palette()));
        field.note->setPalette(colours);
    }
    field.note->setText(problem);
    field.note->setVisible(!problem.isEmpty());
}

QString OptionForm::remarks() const
{
    const ScriptHeader &header = m_editor.header();
    QStringList others;
    for (const GivenOption &given : header.optionsOf(0)) {
        if (std::ranges::find(m_fields, given.name, &Field::option) == m_fields.end())
            others << "--" + given.name + (given.value ? u'=' + given.value->left(40) : QString());
    }
    QStringList lines;
    if (!others.isEmpty())
        lines << tr("Also set in the script: %1").arg(others.mid(0, 20).join(u' '));
    if (header.components.size() > 1)
        lines << tr("This is the first of the job's %1 components.").arg(header.components.size());
    return lines.join(u'\n');
}

void OptionForm::showPartitions()
{
    QStringList names;
    QString placeholder = tr("the cluster's default");
    for (const Row<Partition> &partition : m_cluster.snapshot()->partitions) {
        if (!partition->isHidden)
            names << partition->name;
        if (partition->isDefault)
            placeholder = tr("%1 (default)").arg(partition->name);
    }
    m_partitions->lineEdit()->setPlaceholderText(placeholder);
    if (std::exchange(m_partitionNames, names) == names)
        return;
    const QString typed = m_partitions->currentText();
    m_partitions->clear();
    m_partitions->addItems(names);
    m_partitions->setCurrentIndex(-1);
    m_partitions->setEditText(typed);
}

bool OptionForm::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == widget() || !widget())
        return QScrollArea::eventFilter(watched, event);
    if (event->type() == QEvent::Wheel) {
        event->ignore(); // so that it scrolls the form
        return true;
    }
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent *>(event)->reason() != Qt::PopupFocusReason)
        m_openEdit.clear();
    if (event->type() == QEvent::KeyPress) {
        const auto *key = static_cast<QKeyEvent *>(event);
        const bool isUndo = key->matches(QKeySequence::Undo);
        if (isUndo || key->matches(QKeySequence::Redo)) {
            isUndo ? m_editor.undo() : m_editor.redo();
            return true;
        }
    }
    return QScrollArea::eventFilter(watched, event);
}

} // namespace jobdeck
