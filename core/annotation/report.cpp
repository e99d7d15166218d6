#include "core/annotation/report.h"

#include "core/annotation/description.h"
#include "core/footprint/cells.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

namespace waymark {

namespace {

using ResultJson = nlohmann::ordered_json;

std::string reportOn(const ReferenceResult& result) {
    std::string text = "REFERENCE: " + result.displayName;
    if (!result.group.empty()) {
        text += "\nGROUP: " + result.group;
    }
    text += result.satisfied ? "\nSATISFIED: True" : "\nSATISFIED: False";
    if (!result.messages.empty()) {
        text += "\nMESSAGES:";
    }
    for (const Message& message : result.messages) {
        for (const auto line : absl::StrSplit(message.text, absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
            text.append("\n  - ").append(line.data(), line.size());
        }
    }
    return text;
}

ResultJson stepJson(const Footprint& footprint, Step step) {
    const Site& site = footprint.siteAt(step);
    ResultJson json{{"step", footprint.timeAt(step)}};
    if (site.line > 0 && site.file < footprint.files.size()) {
        json["file"] = footprint.files[site.file].path;
        const std::optional<CellLine> place = cellLine(footprint.files[site.file].text, site.line);
        if (place) {
            json["cell"] = place->cell;
        }
        json["line"] = place ? place->line : site.line;
    }
    if (const TestId test = footprint.testAt(step); test < footprint.tests.size()) {
        json["test"] = footprint.tests[test].name;
    }
    json["value"] = display(footprint.valueAt(step));
    return json;
}

ResultJson resultsJson(std::span<const Annotation> annotations, std::span<const AnnotationResult> results,
                       Evaluator& evaluator) {
    const Footprint& footprint = evaluator.footprint();
    ResultJson list = ResultJson::array();
    for (std::size_t i = 0; i < std::min(annotations.size(), results.size()); ++i) {
        const Annotation& annotation = annotations[i];
        const AnnotationResult& result = results[i];
        if (!result.counts) {
            continue;
        }
        ResultJson json{{"kind", kindInfo(annotation.kind).key}, {"description", describe(annotation)}};
        if (!annotation.name.empty()) {
            json["name"] = annotation.name;
        }
        json["satisfied"] = result.isMet();
        json["verdict"] = name(result.verdict);
        json["explanation"] = explain(annotation, result, evaluator);
        if (result.step) {
            json["at"] = stepJson(footprint, *result.step);
        }
        if (result.reversed) {
            json["reversed"] = {{"earlier", stepJson(footprint, result.reversed->earlierStep)},
                                {"later", stepJson(footprint, result.reversed->laterStep)}};
        }
        if (const auto nearest = result.isMet() ? std::nullopt : evaluator.nearest(annotation)) {
            json["nearest"] = stepJson(footprint, nearest->step);
            json["nearest"]["difference"] = nearest->difference;
            json["nearest"]["inScope"] = nearest->inScope;
        }
        if (!annotation.children.empty()) {
            json["children"] = resultsJson(annotation.children, result.children, evaluator);
        }
        list.push_back(std::move(json));
    }
    return list;
}

} // namespace

std::string textReport(std::span<const ReferenceResult> results) {
    return absl::StrJoin(results, "\n\n",
                         [](std::string* out, const ReferenceResult& result) { *out += reportOn(result); });
}

std::string resultJson(const Reference& reference, const ReferenceResult& result, Evaluator& evaluator) {
    ResultJson json{
        {"name", result.name},           {"group", result.group.empty() ? ResultJson() : ResultJson(result.group)},
        {"satisfied", result.satisfied}, {"points", result.points},
        {"maxPoints", result.maxPoints}, {"messages", ResultJson::array()}};
    for (const Message& message : result.messages) {
        json["messages"].push_back(message.text);
    }
    json["results"] = resultsJson(reference.annotations, result.results, evaluator);
    return json.dump(2, ' ', false, ResultJson::error_handler_t::replace);
}

} // namespace waymark
