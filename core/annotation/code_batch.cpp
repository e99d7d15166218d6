#include "core/annotation/code_batch.h"

#include "core/value/pattern.h"

#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include <cstring>

// A request is a line of JSON that lists the jobs, then the nodes of a store. A reply has lines of JSON, each with the
// number of a job and what has been found of it. waymark_runtime/custom_code.py is the other side.

namespace waymark {
namespace {

/// Of the processor, so that a busy machine changes no verdict. The clock only ends a job that waits.
constexpr std::chrono::seconds jobTime(10);
constexpr std::chrono::seconds jobClockTime(60);
constexpr std::chrono::seconds startingTime(20);

void readReplyLine(const nlohmann::json& line, std::span<const ValueId> candidates, CodeOutcome& outcome) {
    if (line.contains("match") && std::ranges::binary_search(candidates, line["match"].get<ValueId>())) {
        outcome.matches.push_back(line["match"].get<ValueId>());
    }
    if (line.contains("result")) {
        outcome.result = Literal::parse(line["result"].get<std::string>());
    }
    outcome.exception = line.value("exception", outcome.exception);
    outcome.problem = line.value("problem", outcome.problem);
}

} // namespace

struct CodeBatch::Job {
    std::string what;
    nlohmann::json description;
    std::vector<ValueId> candidates;
    Receiver receiver;
};

CodeBatch::CodeBatch(const ValueStore& values) : m_values(values) {}
CodeBatch::~CodeBatch() = default;

void CodeBatch::compare(const ValueQuery& query, const Literal& expected, bool byAttribute,
                        std::vector<ValueId> candidates, Receiver receiver) {
    if (candidates.empty()) {
        receiver({});
        return;
    }
    const MatchOptions& options = query.options;
    const auto orNull = [](std::optional<double> number) {
        return number ? nlohmann::json(*number) : nlohmann::json();
    };
    std::vector<std::string> invariants;
    for (const Invariant invariant : query.invariants) {
        invariants.emplace_back(invariantNames()[static_cast<std::size_t>(invariant)]);
    }
    nlohmann::json description{{"expected", expected.text()},
                               {"byAttribute", byAttribute},
                               {"invariants", invariants},
                               {"invariant", query.customInvariant.source},
                               {"comparison", query.comparison.source},
                               {"atol", orNull(options.atol)},
                               {"rtol", orNull(options.rtol)},
                               {"ignoreIndex", options.ignoreIndex},
                               {"ignoreColumnOrder", options.ignoreColumnOrder},
                               {"candidates", candidates}};
    std::ranges::sort(candidates);
    m_jobs.push_back({query.comparison.source.empty() ? "the custom invariant" : "the custom comparison",
                      std::move(description), std::move(candidates), std::move(receiver)});
}

void CodeBatch::call(std::string_view what, const Code& code, const std::vector<std::string>& arguments,
                     Receiver receiver) {
    m_jobs.push_back(
        {std::string(what), {{"function", code.source}, {"arguments", arguments}}, {}, std::move(receiver)});
}

std::string CodeBatch::request(const std::vector<Job>& jobs) const {
    nlohmann::json header{
        {"seconds", jobTime.count()}, {"clockSeconds", jobClockTime.count()}, {"jobs", nlohmann::json::array()}};
    ValueId end = 0;
    for (const Job& job : jobs) {
        header["jobs"].push_back(job.description);
        end = job.candidates.empty() ? end : std::max(end, job.candidates.back() + 1);
    }
    std::string bytes = header.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
    for (ValueId id = 0; id < end; ++id) {
        const Node& node = m_values.node(id);
        bytes.append(reinterpret_cast<const char*>(&node), sizeof node + node.payload().size_bytes());
    }
    return bytes;
}

bool CodeBatch::run(const CodeRunner& runner) {
    bool isStopped = false;
    while (!m_jobs.empty()) {
        const std::vector<Job> jobs = std::exchange(m_jobs, {});
        std::optional<CodeReply> reply = CodeReply{.problem = "No Python was given to run it"};
        if (runner && !isStopped) {
            reply = runner(request(jobs), startingTime + jobClockTime * std::ssize(jobs));
            isStopped = !reply;
        }
        const CodeReply answer = reply.value_or(CodeReply{.problem = "Stopped"});
        std::vector<CodeOutcome> outcomes(jobs.size(), {.problem = "could not run. " + answer.problem});
        for (const auto& text : std::vector<std::string>(absl::StrSplit(answer.text, '\n', absl::SkipEmpty()))) {
            try {
                const auto line = nlohmann::json::parse(text);
                const auto job = line.at("job").get<std::size_t>();
                readReplyLine(line, jobs.at(job).candidates, outcomes.at(job));
            } catch (const std::exception&) {
                continue; // A line that a kill cut short. Its job's last line says so.
            }
        }
        for (std::size_t job = 0; job < jobs.size(); ++job) {
            if (std::string& problem = outcomes[job].problem; !problem.empty()) {
                problem.insert(0, jobs[job].what + " ");
            }
            jobs[job].receiver(std::move(outcomes[job]));
        }
    }
    return !isStopped;
}

ValueStore valuesOfRequest(std::string_view bytes) {
    ValueStore store;
    while (!bytes.empty()) {
        Node header;
        std::memcpy(&header, bytes.data(), std::min(sizeof header, bytes.size()));
        const std::size_t size = sizeof header + header.words * sizeof(std::uint32_t);
        if (size > bytes.size()) {
            throw Error("The values of a request are cut short");
        }
        store.adopt(header, bytes.data() + sizeof header, 0);
        bytes.remove_prefix(size);
    }
    return store;
}

} // namespace waymark
