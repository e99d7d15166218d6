#pragma once

#include "ui/common/latest_job.h"
#include "ui/document/reference_entry.h"

namespace waymark {
class Grader;
}

namespace waymark::ui {

class References;

/// Fills in the references that are PyBryt scripts, by running each in the sandbox. This is no edit of the task.
class ScriptCompiler : public QObject {
    Q_OBJECT

public:
    explicit ScriptCompiler(References& references, QObject* parent = nullptr);

    /// Compiles the first script that is waiting, unless one is under way.
    void start(const Grader& grader);
    void stop() { m_job.stop(); }
    /// Makes every script wait again, since what it could read has changed.
    void invalidate();

    [[nodiscard]] bool hasWaiting() const { return nextWaiting() != nullptr; }
    [[nodiscard]] bool isRunning() const { return m_job.isRunning(); }

Q_SIGNALS:
    void runningChanged();

private:
    [[nodiscard]] const ReferenceEntry* nextWaiting() const;
    void fillIn(std::vector<Reference> compiled, const QString& error);

    References& m_references;
    ReferenceEntry m_current;
    LatestJob m_job;
};

} // namespace waymark::ui
