#pragma once

#include "ui/run/subject.h"

class QWidget;

namespace waymark::ui {

/// Drags `subject` out of `source`, under a label that names it. Returns once it has been dropped.
void dragSubject(QWidget* source, const Subject& subject);

} // namespace waymark::ui
