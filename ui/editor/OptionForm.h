#pragma once

#include "core/Cluster.h"

#include <QScrollArea>

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace jobdeck {

class ScriptEditor;

// The common #SBATCH options as fields. It keeps no values: it shows the script's, and edits the script.
class OptionForm : public QScrollArea {
    Q_OBJECT

public:
    OptionForm(ScriptEditor &editor, Cluster &cluster);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Field {
        QString option;
        QLineEdit *edit = nullptr;
        QLabel *note = nullptr;
    };

    void addWideRow(QWidget *widget);
    void addHeading(const QString &text);
    void addField(const QString &option, const QString &placeholder, QComboBox *choices = nullptr);
    void write(const Field &field, const QString &value);
    void showScript();
    void showNote(const Field &field, const QString &problem);
    QString remarks() const;
    void showPartitions();

    ScriptEditor &m_editor;
    Cluster &m_cluster;
    QGridLayout *m_layout; // QFormLayout of Qt 6.4 corrupts memory when a hidden row is shown
    QComboBox *m_partitions;
    QStringList m_partitionNames;
    QLabel *m_remarks;
    QList<Field> m_fields;
    QString m_openEdit; // the option whose edit is the last undo step, and is still being typed
    bool m_isWriting = false;
};

} // namespace jobdeck
