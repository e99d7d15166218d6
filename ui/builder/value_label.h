#pragma once

#include "ui/common/labels.h"

namespace waymark::ui {

/// A value on one line, with the parts marked in which it differs from another. If it is too long, it starts just
/// before the first of them.
class ValueLabel : public Label {
    Q_OBJECT

public:
    explicit ValueLabel(QWidget* parent = nullptr);

    /// Nothing is marked if `other` is empty.
    void setValue(const QString& value, const QString& other = {});

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Positions and lengths.
    QList<std::pair<int, int>> m_differences;
};

} // namespace waymark::ui
