#include "ui/common/latest_job.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace waymark::ui {

/// The job's thread. Work and results change hands under a standard lock, since ThreadSanitizer cannot see Qt's.
class LatestJob::Worker {
public:
    struct Request {
        std::function<Delivery(const std::stop_token&)> work;
        std::stop_token stop;
    };

    struct Result {
        Delivery delivery;
        std::stop_token stop;
    };

    explicit Worker(LatestJob& job) : m_job(job) {}

    void add(Request request) {
        const std::scoped_lock lock(m_mutex);
        m_requests.push_back(std::move(request));
        ++m_unfinished;
        m_changed.notify_all();
    }

    void wait() {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_unfinished == 0; });
    }

    /// There is one for each call of deliver().
    Result takeResult() {
        const std::scoped_lock lock(m_mutex);
        return takeFirst(m_results);
    }

private:
    template <typename Item>
    static Item takeFirst(std::deque<Item>& items) {
        Item first = std::move(items.front());
        items.pop_front();
        return first;
    }

    void serve(const std::stop_token& end) {
        std::unique_lock lock(m_mutex);
        while (m_changed.wait(lock, end, [this] { return !m_requests.empty(); })) {
            Request request = takeFirst(m_requests);
            lock.unlock();
            Result result = run(std::exchange(request, {}));
            lock.lock();
            if (result.delivery) {
                m_results.push_back(std::move(result));
                QMetaObject::invokeMethod(&m_job, "deliver", Qt::QueuedConnection);
            }
            --m_unfinished;
            m_changed.notify_all();
        }
    }

    Result run(const Request& request) {
        try {
            return {request.stop.stop_requested() ? Delivery() : request.work(request.stop), request.stop};
        } catch (const std::exception& error) {
            return {[&job = m_job, message = QString::fromUtf8(error.what())] { Q_EMIT job.failed(message); },
                    request.stop};
        }
    }

    LatestJob& m_job;
    std::mutex m_mutex; ///< Guards all that follows.
    std::condition_variable_any m_changed;
    std::deque<Request> m_requests;
    std::deque<Result> m_results;
    int m_unfinished = 0;
    /// Last, so that it ends before what it uses.
    std::jthread m_thread{[this](const std::stop_token& end) { serve(end); }};
};

LatestJob::LatestJob(QObject* parent) : QObject(parent) {}

LatestJob::~LatestJob() {
    m_stop.request_stop();
    wait();
}

void LatestJob::stop() {
    m_stop.request_stop();
    setRunning(false);
}

void LatestJob::wait() {
    if (m_worker) {
        m_worker->wait();
    }
}

void LatestJob::enqueue(std::function<Delivery(const std::stop_token&)> work) {
    std::exchange(m_stop, {}).request_stop();
    if (!m_worker) {
        m_worker = std::make_unique<Worker>(*this);
    }
    m_worker->add({std::move(work), m_stop.get_token()});
    setRunning(true);
}

void LatestJob::deliver() {
    if (const auto [delivery, stop] = m_worker->takeResult(); !stop.stop_requested()) {
        setRunning(false);
        delivery();
    }
}

void LatestJob::setRunning(bool running) {
    if (std::exchange(m_running, running) != running) {
        Q_EMIT runningChanged(running);
    }
}

} // namespace waymark::ui
