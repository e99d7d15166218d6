#pragma once

#include "ui/common/labels.h"

namespace waymark::ui {

/// One line of plain text that asks for no room, and ends in an ellipsis where it has too little.
class ElidedLabel : public Label {
    Q_OBJECT

public:
    explicit ElidedLabel(Tone tone = Tone::Text, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace waymark::ui
