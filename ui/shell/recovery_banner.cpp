#include "ui/shell/recovery_banner.h"

#include "core/error.h"
#include "ui/common/text.h"
#include "ui/document/recovery_file.h"

#include <QLocale>

namespace waymark::ui {

void RecoveryBanner::offer() {
    const QList<RecoveryFile::Abandoned> copies = RecoveryFile::findAbandoned();
    if (copies.isEmpty()) {
        hide();
        return;
    }
    const RecoveryFile::Abandoned& copy = copies.first();
    showMessage(Kind::Information, tr("The Studio ended with unsaved edits to “%1” (%2).")
                                       .arg(copy.taskName, locale().toString(copy.time, QLocale::ShortFormat)));
    addButton(tr("Recover"), [this, copy] { Q_EMIT recoveryChosen(copy.path); });
    addButton(tr("Discard"), [this, copy] {
        try {
            RecoveryFile(copy.path).remove();
            offer();
        } catch (const Error& error) {
            showMessage(Kind::Error, toQString(error.what()));
        }
    });
}

} // namespace waymark::ui
