#pragma once

#include <QObject>

#include <functional>
#include <memory>
#include <stop_token>

namespace waymark::ui {

/// Background work of which only the latest request counts: starting anew stops the work before it and drops its
/// result. Requests run one at a time. Destruction stops and waits, so declare a job after the members that it uses.
class LatestJob : public QObject {
    Q_OBJECT

public:
    explicit LatestJob(QObject* parent = nullptr);
    ~LatestJob() override;

    /// Calls `work(std::stop_token)` on another thread, then `done(result)` on this one. Both must be copyable; the
    /// result need not be. If `work` throws, `failed` is emitted instead.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        enqueue([work = std::move(work), done = std::move(done)](const std::stop_token& stop) mutable -> Delivery {
            auto result = std::make_shared<decltype(work(stop))>(work(stop));
            return [result, done]() mutable { done(std::move(*result)); };
        });
    }

    /// Neither a result nor a failure follows.
    void stop();

    /// Blocks until no work is under way. A result is still delivered by the event loop.
    void wait();

    [[nodiscard]] bool isRunning() const { return m_running; }

Q_SIGNALS:
    void runningChanged(bool running);
    void failed(const QString& message);

private:
    using Delivery = std::function<void()>;

    class Worker;

    void enqueue(std::function<Delivery(const std::stop_token&)> work);
    Q_INVOKABLE void deliver();
    void setRunning(bool running);

    std::stop_source m_stop;
    std::unique_ptr<Worker> m_worker; ///< Null until the first request.
    bool m_running = false;
};

} // namespace waymark::ui
