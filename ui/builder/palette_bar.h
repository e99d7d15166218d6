#pragma once

#include "core/annotation/annotation.h"

#include <QWidget>

class QMenu;
class QToolButton;

namespace waymark::ui {

/// The kinds of annotation, to click or to drag into the tree. Those that do not fit are still in its menu.
class PaletteBar : public QWidget {
    Q_OBJECT

public:
    explicit PaletteBar(QWidget* parent = nullptr);

    /// Has an action for every kind.
    [[nodiscard]] QMenu* menu() const { return m_menu; }
    [[nodiscard]] QSize minimumSizeHint() const override;

Q_SIGNALS:
    void chosen(const waymark::KindInfo& kind);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QMenu* m_menu;
    QToolButton* m_add;
    QList<QToolButton*> m_chips;
};

} // namespace waymark::ui
