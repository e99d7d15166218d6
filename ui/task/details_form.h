#pragma once

#include "core/task/task.h"

#include <QWidget>

#include <functional>

class QFormLayout;

namespace waymark::ui {

class Document;
class Runs;

/// The task's metadata and Waymark's settings. Each keystroke is an edit of the document.
class DetailsForm : public QWidget {
    Q_OBJECT

public:
    DetailsForm(Document& document, Runs& runs, QWidget* parent = nullptr);

Q_SIGNALS:
    /// Every field should show the task's value.
    void outdated();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Quantity;

    QFormLayout* addSection(const QString& title, const QString& hint);
    void addField(QFormLayout* form, const QString& label, QWidget* field);
    void addText(QFormLayout* form, const QString& label, const QString& placeholder,
                 const std::function<QString&(Task&)>& member);
    void addNumber(QFormLayout* form, const QString& label, const Quantity& quantity,
                   const std::function<double(const Task&)>& read, const std::function<void(Task&, double)>& write);
    void addDescription(QFormLayout* form);
    void addAssertions(QFormLayout* form);
    void addLimits(QFormLayout* form);
    void listTests();

    Document& m_document;
    Runs& m_runs;
    QFormLayout* m_points = nullptr;
    std::optional<QStringList> m_tests;
};

} // namespace waymark::ui
