#pragma once

#include <QWidget>

namespace waymark::ui {

class ClassSession;

/// One line on a session: which download is open and how far it has run, with Stop and Resume.
class ClassStatus : public QWidget {
    Q_OBJECT

public:
    /// The session must outlive it.
    explicit ClassStatus(ClassSession& session, QWidget* parent = nullptr);
};

} // namespace waymark::ui
