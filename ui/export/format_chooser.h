#pragma once

#include "core/export/package.h"

#include <QWidget>

class QButtonGroup;
class QCheckBox;
class QComboBox;

namespace waymark::ui {

class Label;

/// A card for each kind of package, and below them what the chosen one is for and its options.
class FormatChooser : public QWidget {
    Q_OBJECT

public:
    explicit FormatChooser(QWidget* parent = nullptr);

    /// The choices that are made here. The other members have their defaults.
    [[nodiscard]] PackageOptions options() const;
    /// Whether the task detects regions, so that there are any to write.
    void setDetectsRegions(bool detects);

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] PackageFormat format() const;
    void showOptions();

    QButtonGroup* m_cards;
    Label* m_advice;
    QComboBox* m_version;
    QCheckBox* m_writeRegions;
    bool m_detectsRegions = false;
};

} // namespace waymark::ui
