#pragma once

#include "core/regions/regions.h"

#include <QFrame>

class QTreeWidget;

namespace waymark::ui {

class IconLabel;
class Label;

/// Says why an element is protected or is not, and lists the test lines that use it.
class ReasonView : public QFrame {
    Q_OBJECT

public:
    explicit ReasonView(QWidget* parent = nullptr);

    /// With null, it says how to pick an element.
    void display(const Element* element, const Task& task);
    /// Makes the list as tall as its rows, up to a few.
    void fitList();

Q_SIGNALS:
    /// The user wants to see that line.
    void useActivated(const waymark::TestUse& use);

private:
    void listUses(const Task& task);

    IconLabel* m_mark;
    Label* m_title;
    Label* m_reason;
    QTreeWidget* m_list;
    QList<TestUse> m_uses;
    /// The files that the listed lines were read from.
    QList<TaskFile> m_tests;
};

} // namespace waymark::ui
