#pragma once

#include "ui/run/loaded_run.h"

#include <QObject>

namespace waymark::ui {

class Document;

/// Runs the solution, the samples and any other submission that the user picks, in the background and from the task
/// as edited, and again whenever what they depend on changes.
///
/// A run's key is its folder in the task, `solution` or `samples/fail/selection`, or else its absolute path.
class Runs : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t {
        /// Stopped, or dropped to save memory. request() runs it.
        Idle,
        Waiting,
        Running,
        /// run() is up to date. The program itself may have failed: its footprint says so.
        Done,
        /// It could not be run: see error().
        Failed,
    };

    struct Submission {
        enum class Kind : std::uint8_t { Solution, PassingSample, FailingSample, Other };

        QString key;
        QString name;
        Kind kind = Kind::Other;
    };

    static constexpr QLatin1StringView solutionKey{"solution"};

    /// The document must outlive this. Running starts with the event loop.
    explicit Runs(Document& document, QObject* parent = nullptr);
    ~Runs() override;

    /// The solution, the passing samples, the failing ones, then the others.
    [[nodiscard]] QList<Submission> submissions() const;
    /// Adds and requests a file, folder or zip from outside the task, and returns its key.
    QString addSubmission(const QString& path);

    /// The latest result, which stays while a newer one is on its way. Null if there is none.
    [[nodiscard]] SharedRun run(const QString& key) const;
    [[nodiscard]] State state(const QString& key) const;
    [[nodiscard]] QString error(const QString& key) const;

    /// Says that the user wants to see this run: unless it is up to date, it goes first. A run is never dropped while
    /// a view holds it.
    void request(const QString& key);
    /// Runs everything anew.
    void runAll();
    void stop();

    [[nodiscard]] bool isBusy() const;

Q_SIGNALS:
    void submissionsChanged();
    /// run(key) is another one now.
    void runChanged(const QString& key);
    void stateChanged(const QString& key);
};

} // namespace waymark::ui
