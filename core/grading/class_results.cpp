#include "core/grading/class_results.h"

#include "core/annotation/description.h"

#include <map>

namespace waymark {
namespace {

FailureGroup failuresOf(const Grade& grade) {
    FailureGroup group{.status = std::string(grade.statusName()), .hasTampered = !grade.violations.empty()};
    if (!grade.isCompileError) {
        group.failed = criteriaOf(grade);
        std::erase_if(group.failed, [&](const Criterion& criterion) {
            return meets(grade, criterion) || (criterion.reference && criterion.reference != grade.chosenReference);
        });
    }
    return group;
}

} // namespace

std::vector<Criterion> criteriaOf(const Grade& grade) {
    std::vector<Criterion> criteria(grade.tests.size());
    for (std::size_t position = 0; position < criteria.size(); ++position) {
        criteria[position].position = position;
    }
    for (std::size_t reference = 0; reference < grade.references.size(); ++reference) {
        const std::vector<AnnotationResult>& results = grade.references[reference].results;
        for (std::size_t position = 0; position < results.size(); ++position) {
            if (results[position].counts) {
                criteria.push_back({reference, position});
            }
        }
    }
    return criteria;
}

bool meets(const Grade& grade, const Criterion& criterion) {
    if (!criterion.reference) {
        return criterion.position < grade.tests.size() && grade.tests[criterion.position].outcome == Outcome::Passed;
    }
    if (*criterion.reference >= grade.references.size()) {
        return false;
    }
    const std::vector<AnnotationResult>& results = grade.references[*criterion.reference].results;
    return criterion.position < results.size() && results[criterion.position].isMet();
}

std::string titleOf(const Criterion& criterion, const Grade& grade, std::span<const Reference> references) {
    if (!criterion.reference) {
        return grade.tests.at(criterion.position).name;
    }
    const Annotation& annotation = references[*criterion.reference].annotations.at(criterion.position);
    if (!annotation.name.empty()) {
        return annotation.name;
    }
    // An operator's own description does not tell it from the next one.
    const std::size_t children = annotation.children.size();
    return describe(annotation) + (children > 0 ? ": " + describe(annotation.children.front()) : "") +
           (children > 1 ? ", …" : "");
}

std::vector<FailureGroup> groupByFailure(std::span<const Grade* const> grades) {
    std::vector<FailureGroup> groups;
    std::map<std::tuple<std::string, bool, std::vector<Criterion>>, std::size_t> places;
    for (std::size_t student = 0; student < grades.size(); ++student) {
        if (grades[student] == nullptr || grades[student]->passed) {
            continue;
        }
        FailureGroup group = failuresOf(*grades[student]);
        const auto [place, isNew] = places.try_emplace({group.status, group.hasTampered, group.failed}, groups.size());
        if (isNew) {
            groups.push_back(std::move(group));
        }
        groups[place->second].students.push_back(student);
    }
    std::ranges::stable_sort(groups, std::greater(), [](const FailureGroup& group) { return group.students.size(); });
    return groups;
}

} // namespace waymark
