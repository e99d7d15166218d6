#include "ui/common/latest_job.h"

namespace waymark::ui {

LatestJob::LatestJob(QObject* parent) : QObject(parent) {
    m_thread.setMaxThreadCount(1);
}

LatestJob::~LatestJob() {
    m_stop.request_stop();
    wait();
}

void LatestJob::stop() {
    m_stop.request_stop();
    setRunning(false);
}

void LatestJob::wait() {
    m_thread.waitForDone();
}

void LatestJob::enqueue(std::function<Delivery(const std::stop_token&)> work) {
    std::exchange(m_stop, {}).request_stop();
    m_thread.start([this, work = std::move(work), stop = m_stop.get_token()] {
        if (stop.stop_requested()) {
            return;
        }
        Delivery delivery;
        try {
            delivery = work(stop);
        } catch (const std::exception& error) {
            delivery = [this, message = QString::fromUtf8(error.what())] { Q_EMIT failed(message); };
        }
        QMetaObject::invokeMethod(this, [this, delivery = std::move(delivery), stop] {
            if (!stop.stop_requested()) {
                setRunning(false);
                delivery();
            }
        });
    });
    setRunning(true);
}

void LatestJob::setRunning(bool running) {
    if (std::exchange(m_running, running) != running) {
        Q_EMIT runningChanged(running);
    }
}

} // namespace waymark::ui
