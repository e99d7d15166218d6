#include "core/process/fork_server.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cstring>

namespace waymark {

std::shared_ptr<const ForkServer> ForkServer::start(Command command, const std::stop_token& stop) {
    if (!command.sandbox.isEnabled) {
        return nullptr;
    }
    auto server = std::make_shared<ForkServer>();
    auto [ours, theirs] = socketPair(SOCK_SEQPACKET);
    command.isServer = true;
    server->m_requests = std::move(ours);
    server->m_program = std::make_unique<Child>(command, theirs);

    bool isReady = false;
    const auto listen = [&](Child::Channel channel, std::string_view) { isReady |= channel == Child::Channel::Data; };
    const auto deadline = Child::Clock::now() + command.limits.runTime;
    while (!isReady && !stop.stop_requested() && Child::Clock::now() < deadline &&
           server->m_program->receive(listen, deadline, stop)) {
    }
    return isReady ? server : nullptr;
}

void ForkServer::fork(std::span<const int> descriptors) const {
    char byte = 0;
    iovec data{&byte, 1};
    std::vector<char> control(CMSG_SPACE(descriptors.size_bytes()));
    msghdr message{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    *header = {.cmsg_len = CMSG_LEN(descriptors.size_bytes()), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    std::memcpy(CMSG_DATA(header), descriptors.data(), descriptors.size_bytes());
    TEMP_FAILURE_RETRY(sendmsg(m_requests.number(), &message, MSG_NOSIGNAL));
}

} // namespace waymark
