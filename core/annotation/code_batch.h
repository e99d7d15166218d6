#pragma once

#include "core/annotation/annotation.h"
#include "core/annotation/code_runner.h"

namespace waymark {

/// What came of one job of a CodeBatch.
struct CodeOutcome {
    /// Of a comparison: the candidates that match.
    std::vector<ValueId> matches;
    /// Of a call: its result, unless it raised.
    std::optional<Literal> result;
    /// Why the job did not finish, as a clause: `the custom comparison was stopped after 10 s`.
    std::string problem;
    /// The first exception that a comparison raised, if it raised on every value.
    std::string exception;
};

/// Gathers work for an instructor's code, so that one process does it all. Each job has a time limit of its own.
class CodeBatch {
public:
    /// Candidates are ids in `values`, which must outlive this.
    explicit CodeBatch(const ValueStore& values);
    CodeBatch(const CodeBatch&) = delete;
    CodeBatch& operator=(const CodeBatch&) = delete;
    ~CodeBatch();

    using Receiver = std::function<void(CodeOutcome)>;

    /// Finds the candidates that match under the query's invariants and comparison. With `byAttribute`, these apply to
    /// each field of the expected object.
    void compare(const ValueQuery& query, const Literal& expected, bool byAttribute, std::vector<ValueId> candidates,
                 Receiver receiver);
    /// Calls the code on literals. `what` names it in a problem: `the formula`.
    void call(std::string_view what, const Code& code, const std::vector<std::string>& arguments, Receiver receiver);

    /// Runs the jobs, and then any that their receivers add. Returns false if it was stopped, and then each job that
    /// is left has that as its problem.
    bool run(const CodeRunner& runner);

private:
    struct Job;

    [[nodiscard]] std::string request(const std::vector<Job>& jobs) const;

    const ValueStore& m_values;
    std::vector<Job> m_jobs;
};

/// The values that follow the first line of a request, as a store with the same ids. Throws Error.
[[nodiscard]] ValueStore valuesOfRequest(std::string_view bytes);

} // namespace waymark
