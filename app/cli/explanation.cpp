#include "app/cli/explanation.h"

#include "core/annotation/description.h"

namespace waymark::cli {
namespace {

/// More is not read in a terminal, and each miss costs a search for the nearest value.
constexpr std::size_t mostExplanationLines = 24;

void addLines(Explanation& lines, int depth, const Annotation& annotation, const AnnotationResult& result,
              Evaluator& evaluator) {
    if (lines.size() > mostExplanationLines) {
        return;
    }
    const Scope* scope = scopeOf(annotation.kind);
    const bool childrenTellAll = result.reason == Reason::ChildUnmet && !result.reversed;
    lines.push_back({depth, result.verdict, describe(annotation), scope != nullptr ? describe(*scope) : "",
                     childrenTellAll ? "" : explain(annotation, result, evaluator)});
    if (result.isMet()) {
        return;
    }
    const bool isLong = annotation.children.size() > mostExplanationLines / 2;
    for (std::size_t index = 0; index < result.children.size(); ++index) {
        // Of a long list, what was met must not crowd out what was not.
        if (!isLong || !result.children[index].isMet()) {
            addLines(lines, depth + 1, annotation.children[index], result.children[index], evaluator);
        }
    }
}

Console::Span markFor(Verdict verdict) {
    if (verdict == Verdict::Undecided) {
        return {"? ", Tone::Doubtful};
    }
    return verdict == Verdict::Met ? tick() : cross();
}

} // namespace

Explanation explainUnmet(const Reference& reference, const ReferenceResult& result, Evaluator& evaluator) {
    Explanation lines;
    for (std::size_t index = 0; index < result.results.size(); ++index) {
        if (result.results[index].counts && !result.results[index].isMet()) {
            addLines(lines, 0, reference.annotations[index], result.results[index], evaluator);
        }
    }
    return lines;
}

void print(const Console& console, const Explanation& explanation) {
    for (const ExplanationLine& line :
         std::span(explanation).first(std::min(explanation.size(), mostExplanationLines))) {
        Console level = console;
        for (int depth = 0; depth < line.depth; ++depth) {
            level = level.indented();
        }
        level.line(
            {markFor(line.verdict), line.annotation, {line.scope.empty() ? "" : "  " + line.scope, Tone::Faint}});
        if (line.verdict != Verdict::Met && !line.evidence.empty()) {
            level.indented().line({line.evidence});
        }
    }
    if (explanation.size() > mostExplanationLines) {
        console.line({{"… and more, which the Studio shows.", Tone::Faint}});
    }
}

} // namespace waymark::cli
