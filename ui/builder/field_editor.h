#pragma once

#include "ui/builder/fields.h"

#include <QWidget>

namespace waymark::ui {

class Label;

/// The control for one Field, with room below it for what is wrong with its content.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    [[nodiscard]] static FieldEditor* create(const Field& field);

    /// Invalid stands for several annotations that disagree. It emits nothing, and clears the error.
    void setValue(const QVariant& value);
    /// Empty clears it.
    void setError(const QString& message);
    virtual void setNames(const QStringList& /*names*/) {}
    /// Takes the focus, ready for the content to be typed over.
    virtual void startEditing() { setFocus(); }

Q_SIGNALS:
    void edited(const QVariant& value);
    /// The next edit is a new undo step.
    void finished();

protected:
    explicit FieldEditor(const Field& field);

    void setControl(QWidget* control);
    virtual void display(const QVariant& value) = 0;
    [[nodiscard]] QString placeholderFor(const QVariant& value) const;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Field::Text m_text;
    Label* m_error;
};

} // namespace waymark::ui
