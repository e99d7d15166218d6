#pragma once

#include "core/task/task.h"

#include <QStringList>

namespace waymark {

/// Changes to the files of one folder that happen together or not at all.
///
/// The new contents are first written to a hidden folder, followed by a plan. Once the plan is there, all that is left
/// is to remove and rename, which needs no room on the disk and can be repeated. A crash before that point leaves the
/// old state, and one after it a state that finishTransaction() turns into the new one.
struct Transaction {
    FileMap writes;
    QStringList removals;
};

/// Throws, with nothing changed, if the files cannot be written.
void commitTransaction(const QString& folder, const Transaction& transaction);

/// Completes a transaction that was cut short, or clears it away if it had no plan yet.
void finishTransaction(const QString& folder);

} // namespace waymark
