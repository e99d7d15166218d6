#pragma once

#include "ui/builder/evidence.h"

#include <QWidget>

class QToolButton;

namespace waymark::ui {

class GrowthPlot;
class IconLabel;
class Label;
class ValueLabel;

/// Shows an Explanation. Its places are buttons.
class ExplanationView : public QWidget {
    Q_OBJECT

public:
    explicit ExplanationView(QWidget* parent = nullptr);

    /// Hides itself if there is none.
    void setExplanation(const std::optional<Explanation>& explanation, const QString& runName);

Q_SIGNALS:
    void placeClicked(waymark::Step step);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct ExhibitRow {
        Label* label;
        ValueLabel* value;
        QToolButton* place;
    };

    Explanation m_explanation;
    IconLabel* m_icon;
    Label* m_heading;
    Label* m_text;
    GrowthPlot* m_plot;
    std::vector<ExhibitRow> m_rows;
};

} // namespace waymark::ui
