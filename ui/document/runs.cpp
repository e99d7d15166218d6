#include "ui/document/runs.h"

#include "core/grading/batch.h"
#include "ui/document/document.h"
#include "ui/document/names.h"

#include <QDir>

using namespace std::chrono_literals;

namespace waymark::ui {
namespace {

constexpr auto pauseInTyping = 500ms;

std::size_t approximateBytes(const SharedRun& run) {
    constexpr std::size_t indexBytesPerStep = 32;
    return run ? run->footprint().values.byteSize() +
                     (run->footprint().observations.size() * (sizeof(Observation) + indexBytesPerStep))
               : 0;
}

bool isOnShow(const SharedRun& run) {
    return run.use_count() > 1;
}

} // namespace

Runs::Runs(Document& document, QObject* parent)
    : QObject(parent), m_document(document), m_inputs(document.task()), m_compiler(document.references()) {
    m_startTimer.setSingleShot(true);
    connect(&m_startTimer, &QTimer::timeout, this, &Runs::startNext);
    connect(&m_job, &LatestJob::failed, this, [this](const QString& message) { finish({}, message); });
    connect(&m_compiler, &ScriptCompiler::runningChanged, this, &Runs::progressed);
    connect(&document, &Document::taskChanged, this, &Runs::followTask);
    connect(&document.references(), &References::listChanged, this, [this] {
        if (m_compiler.hasWaiting() && !m_startTimer.isActive()) {
            m_startTimer.start(0);
        }
    });
    followTask();
    m_startTimer.start(0);
}

Runs::~Runs() = default;

QList<Runs::Submission> Runs::submissions() const {
    QList<Submission> list;
    std::ranges::transform(m_records, std::back_inserter(list), &Record::submission);
    list.removeIf([](const Submission& each) { return each.kind == Submission::Kind::Check; });
    return list;
}

QString Runs::addSubmission(const QString& path) {
    const QString key = QFileInfo(path).absoluteFilePath();
    if (Record* known = find(key); known == nullptr) {
        m_records.push_back({.submission = {key, nameForSubmission(m_document.task(), key)}});
        reindex();
        Q_EMIT submissionsChanged();
    } else if (known->state == State::Done) {
        setState(*known, State::Waiting); // Its files may have changed since.
    }
    request(key);
    return key;
}

QString Runs::addSubmission(const QString& name, const FileMap& files, SharedRun run) {
    const QString key = "memory/" + name;
    Record* record = find(key);
    if (record == nullptr) {
        m_records.push_back({.submission = {key, name}, .files = files});
        reindex();
        Q_EMIT submissionsChanged();
    } else if (record->files == files && record->state == State::Done) {
        return key;
    } else if (record->state == State::Running) {
        interrupt();
        m_startTimer.start(0);
    }
    record = find(key);
    record->files = files;
    if (run) {
        record->run = std::move(run);
        setState(*record, State::Done);
        Q_EMIT runChanged(key);
    } else {
        setState(*record, State::Waiting);
        request(key);
    }
    return key;
}

FileMap Runs::files(const QString& key) const {
    if (QDir::isAbsolutePath(key)) {
        return arrangeSubmission(m_document.task(), readSubmission(key, m_document.task()).files);
    }
    const Record* record = find(key);
    return record != nullptr ? record->files : FileMap();
}

void Runs::removeSubmission(const QString& key) {
    if (const Record* record = find(key); record != nullptr && record->submission.kind == Submission::Kind::Other) {
        if (record->state == State::Running) {
            m_job.stop();
            m_startTimer.start(0);
        }
        m_records.erase(m_records.begin() + (record - m_records.data()));
        reindex();
        Q_EMIT submissionsChanged();
        Q_EMIT progressed();
    }
}

SharedRun Runs::run(const QString& key) const {
    const Record* record = find(key);
    return record != nullptr ? record->run : nullptr;
}

Runs::State Runs::state(const QString& key) const {
    const Record* record = find(key);
    return record != nullptr ? record->state : State::Idle;
}

QString Runs::error(const QString& key) const {
    const Record* record = find(key);
    return record != nullptr && record->state == State::Failed ? record->error : QString();
}

void Runs::request(const QString& key) {
    Record* record = find(key);
    if (record == nullptr || record->state == State::Done || record->state == State::Failed) {
        return;
    }
    record->isRequested = true;
    if (record->state == State::Running) {
        return;
    }
    setState(*record, State::Waiting);
    if (std::ranges::any_of(m_records,
                            [](const Record& each) { return each.state == State::Running && !each.isRequested; })) {
        interrupt();
    }
    if (!m_startTimer.isActive()) {
        m_startTimer.start(0);
    }
}

void Runs::runAll() {
    invalidateAll();
    m_startTimer.start(0);
}

void Runs::stop() {
    m_startTimer.stop();
    m_compiler.stop();
    m_job.stop();
    setStates({State::Waiting, State::Running}, State::Idle);
}

bool Runs::isBusy() const {
    return m_compiler.isRunning() || std::ranges::any_of(m_records, [](const Record& record) {
               return record.state == State::Waiting || record.state == State::Running;
           });
}

void Runs::setOptions(const RunOptions& options) {
    if (std::exchange(m_options, options) != options) {
        m_grader.reset();
    }
}

const Runs::Record* Runs::find(const QString& key) const {
    const auto place = m_places.constFind(key);
    return place == m_places.cend() ? nullptr : &m_records[*place];
}

Runs::Record* Runs::find(const QString& key) {
    const Record* found = std::as_const(*this).find(key);
    return found != nullptr ? &m_records[found - m_records.data()] : nullptr;
}

void Runs::reindex() {
    m_places.clear();
    for (std::size_t place = 0; place < m_records.size(); ++place) {
        m_places.insert(m_records[place].submission.key, place);
    }
}

const Grader& Runs::grader() {
    if (!m_grader) {
        m_grader = std::make_shared<const Grader>(m_document.task(), m_options);
    }
    return *m_grader;
}

void Runs::followTask() {
    using enum Submission::Kind;
    const Task& task = m_document.task();
    std::vector<Record> records{{{solutionKey, tr("Solution"), Solution}, task.contents(FileType::Solution)}};
    for (const Sample& sample : task.samples) {
        records.push_back(
            {{sample.location(), sample.name, sample.shouldPass ? PassingSample : FailingSample}, sample.files});
    }
    for (const auto& [key, type] : {std::pair(templateKey, FileType::Template), {repeatKey, FileType::Solution}}) {
        if (const FileMap files = task.contents(type); !files.isEmpty()) {
            records.push_back({{key, fileTypeName(type), Check}, files});
        }
    }
    std::ranges::stable_sort(records, {}, [](const Record& record) { return record.submission.kind; });
    std::ranges::copy_if(m_records, std::back_inserter(records),
                         [](const Record& record) { return record.submission.kind == Other; });

    QStringList stale;
    for (Record& record : records) {
        const Record* known = find(record.submission.key);
        if (known != nullptr && known->files == record.files) {
            record = *known;
        } else {
            record.run = known != nullptr ? known->run : nullptr;
            stale.append(record.submission.key);
        }
    }
    const auto keyOf = [](const Record& record) { return record.submission.key; };
    const bool sameKeys = std::ranges::equal(records, m_records, {}, keyOf, keyOf);
    m_records = std::move(records);
    if (!sameKeys) {
        reindex();
    }
    if (m_job.isRunning() && std::ranges::count(m_records, State::Running, &Record::state) == 0) {
        m_job.stop();
    }

    if (!runsAlike(task, m_inputs)) {
        m_inputs = task;
        invalidateAll();
    } else if (stale.isEmpty() && sameKeys) {
        return;
    }
    m_startTimer.start(sameKeys ? pauseInTyping : 0ms);
    if (!sameKeys) {
        Q_EMIT submissionsChanged();
    }
    for (const QString& key : std::as_const(stale)) {
        Q_EMIT stateChanged(key);
    }
    Q_EMIT progressed();
}

void Runs::invalidateAll() {
    m_job.stop();
    m_grader.reset();
    m_compiler.invalidate();
    setStates({State::Idle, State::Running, State::Done, State::Failed}, State::Waiting);
}

void Runs::interrupt() {
    m_job.stop();
    setStates({State::Running}, State::Waiting);
}

void Runs::startNext() {
    m_compiler.start(grader());
    const auto next = std::ranges::min_element(m_records, {}, [](const Record& record) {
        const bool isWanted = record.isRequested || isOnShow(record.run) || record.submission.key == solutionKey;
        return std::pair(record.state != State::Waiting, !isWanted);
    });
    if (m_job.isRunning() || next->state != State::Waiting) {
        return;
    }
    m_job.start(
        [grader = grader(), submission = next->submission, files = next->files](const std::stop_token& stop) {
            const bool isOutside = QDir::isAbsolutePath(submission.key);
            std::optional<Footprint> footprint =
                grader.run(isOutside ? readSubmission(submission.key, grader.task()).files : files, stop);
            return footprint ? loadRun(std::move(*footprint), submission.name) : nullptr;
        },
        [this](SharedRun run) { finish(std::move(run), {}); });
    setState(*next, State::Running);
}

void Runs::finish(SharedRun run, const QString& error) {
    Record& record = *std::ranges::find(m_records, State::Running, &Record::state);
    const QString key = record.submission.key;
    record.run = std::move(run);
    record.error = error;
    record.isRequested = false;
    setState(record, record.run ? State::Done : State::Failed);
    Q_EMIT runChanged(key);
    trimToBudget();
    if (!m_startTimer.isActive()) {
        startNext();
    }
}

void Runs::setState(Record& record, State state) {
    if (std::exchange(record.state, state) != state) {
        Q_EMIT stateChanged(QString(record.submission.key));
        Q_EMIT progressed();
    }
}

void Runs::setStates(std::initializer_list<State> from, State state) {
    QStringList changed;
    for (Record& record : m_records) {
        if (std::ranges::count(from, record.state) > 0) {
            record.state = state;
            changed.append(record.submission.key);
        }
    }
    for (const QString& key : std::as_const(changed)) {
        Q_EMIT stateChanged(key);
    }
    if (!changed.isEmpty()) {
        Q_EMIT progressed();
    }
}

void Runs::trimToBudget() {
    const auto spareBytes = [](const Record& record) {
        const bool isKept = record.submission.key == solutionKey || record.submission.kind == Submission::Kind::Check;
        return isKept || isOnShow(record.run) ? 0 : approximateBytes(record.run);
    };
    std::size_t total = 0;
    for (const Record& record : m_records) {
        total += approximateBytes(record.run);
    }
    while (total > m_memoryBudget) {
        Record& largest = *std::ranges::max_element(m_records, {}, spareBytes);
        if (spareBytes(largest) == 0) {
            return;
        }
        total -= spareBytes(largest);
        largest.run.reset();
        if (largest.state == State::Done) {
            setState(largest, State::Idle);
        }
        Q_EMIT runChanged(QString(largest.submission.key));
    }
}

} // namespace waymark::ui
