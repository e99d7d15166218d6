#pragma once

#include "ui/common/banner.h"

namespace waymark::ui {

/// Offers the edits that a crash left unsaved, one task at a time. What is dismissed is offered again at the next
/// start.
class RecoveryBanner : public Banner {
    Q_OBJECT

public:
    using Banner::Banner;

    /// Shows the newest abandoned recovery copy, if there is one.
    void offer();

Q_SIGNALS:
    void recoveryChosen(const QString& path);
};

} // namespace waymark::ui
