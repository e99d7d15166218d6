#pragma once

#include "core/authoring/suggestions.h"

#include <QWidget>

namespace waymark::ui {

/// One suggestion: what it asks for, how the good and the bad runs fare on it, and a button that adds it.
class SuggestionCard : public QWidget {
    Q_OBJECT

public:
    SuggestionCard(const Suggestion& suggestion, const Suggestions& all, QWidget* parent = nullptr);

Q_SIGNALS:
    void chosen();

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace waymark::ui
