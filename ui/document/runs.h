#pragma once

#include "core/running/run_options.h"
#include "ui/document/script_compiler.h"
#include "ui/run/loaded_run.h"

#include <QHash>
#include <QTimer>

namespace waymark::ui {

class Document;

/// Runs the solution, the samples and any other submission that the user picks, in the background and from the task
/// as edited, and again whenever what they depend on changes.
///
/// A run's key is its folder in the task, `solution` or `samples/fail/selection`, or else its absolute path or what
/// addSubmission() returned.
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
        enum class Kind : std::uint8_t { Solution, PassingSample, FailingSample, Check, Other };

        QString key;
        QString name;
        Kind kind = Kind::Other;
    };

    static constexpr QLatin1StringView solutionKey{"solution"};
    /// The untouched template and the solution once more, which run for validation and are not among submissions().
    static constexpr QLatin1StringView templateKey{"check/template"};
    static constexpr QLatin1StringView repeatKey{"check/solution"};

    /// The document must outlive this. Running starts with the event loop.
    explicit Runs(Document& document, QObject* parent = nullptr);
    ~Runs() override;

    /// The solution, the passing samples, the failing ones, then the others.
    [[nodiscard]] QList<Submission> submissions() const;
    /// Adds and requests a file, folder or zip from outside the task, and returns its key.
    QString addSubmission(const QString& path);
    /// The same for files in memory, which replace any that were added under that name. Given their `run` on the task
    /// as it is, they need not run now.
    QString addSubmission(const QString& name, const FileMap& files, SharedRun run = {});
    /// Takes one of those off the list.
    void removeSubmission(const QString& key);
    /// A submission's files, where the task expects them. Throws Error if those at a path cannot be read.
    [[nodiscard]] FileMap files(const QString& key) const;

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

    /// For the task as it is. A copy may go to another thread.
    [[nodiscard]] const Grader& grader();
    [[nodiscard]] const RunOptions& options() const { return m_options; }
    /// Takes effect with the next run.
    void setOptions(const RunOptions& options);
    /// Beyond about this many bytes, the runs that no view holds are dropped, the largest first.
    void setMemoryBudget(std::size_t bytes) { m_memoryBudget = bytes; }
    /// Drops them now. This also happens after each run.
    void trimToBudget();

Q_SIGNALS:
    void submissionsChanged();
    /// run(key) is another one now.
    void runChanged(const QString& key);
    void stateChanged(const QString& key);
    /// isBusy(), or the state of any run, may have changed.
    void progressed();

private:
    struct Record {
        Submission submission;
        /// Empty for a submission at a path, which is read each time that it runs.
        FileMap files;
        State state = State::Waiting;
        bool isRequested = false;
        SharedRun run;
        QString error;
    };

    [[nodiscard]] const Record* find(const QString& key) const;
    [[nodiscard]] Record* find(const QString& key);
    void reindex();
    void followTask();
    void invalidateAll();
    void interrupt();
    void startNext();
    void finish(SharedRun run, const QString& error);
    void setState(Record& record, State state);
    /// Of every run that is in one of the states `from`.
    void setStates(std::initializer_list<State> from, State state);

    Document& m_document;
    RunOptions m_options;
    /// The part of the task that all runs depend on.
    Task m_inputs;
    std::shared_ptr<const Grader> m_grader;
    std::vector<Record> m_records;
    /// Where each key is in `m_records`.
    QHash<QString, std::size_t> m_places;
    std::size_t m_memoryBudget = std::size_t{512} << 20;
    QTimer m_startTimer;
    ScriptCompiler m_compiler;
    LatestJob m_job;
};

} // namespace waymark::ui
