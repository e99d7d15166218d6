// The module pybryt._native. Its functions are listed with their types in pybryt/_native.pyi.

#include "core/python/bindings/conversion.h"

#include "core/annotation/description.h"
#include "core/annotation/reference_json.h"
#include "core/annotation/report.h"
#include "core/footprint/footprint_file.h"
#include "core/footprint/last_run.h"
#include "core/python/bindings/rebuilding.h"
#include "core/python/snapshot/snapshotter.h"

#include <array>
#include <set>

namespace waymark::python::bindings {

namespace {

/// A CodeRunner. This module has no Qt, so the way to the sandbox leads through the `waymark` program.
std::optional<CodeReply> runCode(const std::string& request, std::chrono::seconds limit) {
    const Ref reply = own(PyObject_CallMethod(own(PyImport_ImportModule("pybryt._code_runner")).get(), "run", "Ol",
                                              own(PyBytes_FromStringAndSize(request.data(), std::ssize(request))).get(),
                                              limit.count()));
    const auto part = [&](Py_ssize_t index) {
        std::string_view text;
        read(checked(PyTuple_GetItem(reply.get(), index)), text);
        return std::string(text);
    };
    return CodeReply{part(0), part(1)};
}

/// A footprint, which is indexed when it is first evaluated.
class Run {
public:
    explicit Run(Footprint footprint) : m_footprint(std::move(footprint)) {}

    [[nodiscard]] const Footprint& footprint() const { return m_footprint; }

    Evaluator& evaluator() {
        return m_evaluator ? *m_evaluator : m_evaluator.emplace(m_index.emplace(m_footprint), runCode);
    }

    /// What is known of it is forgotten.
    Footprint& edit() {
        m_evaluator.reset();
        m_index.reset();
        return m_footprint;
    }

    [[nodiscard]] Step step(std::int64_t number) const {
        if (number < 0 || number >= m_footprint.stepCount()) {
            throw Error("The footprint has no step " + std::to_string(number));
        }
        return static_cast<Step>(number);
    }

private:
    Footprint m_footprint;
    std::optional<FootprintIndex> m_index;
    std::optional<Evaluator> m_evaluator;
};

/// A result, with all that is needed to explain it later.
struct Evaluation {
    Handle<Run> run;
    Handle<Reference> reference;
    ReferenceResult result;

    [[nodiscard]] std::pair<const Annotation&, const AnnotationResult&> find(std::int64_t id) const {
        const Annotation* annotation = findAnnotation(reference->annotations, static_cast<AnnotationId>(id));
        if (annotation == nullptr) {
            throw Error("The reference has no annotation " + std::to_string(id));
        }
        return {*annotation, *findResult(result.results, annotation->id)};
    }
};

std::string literal(PyObject* object) {
    ValueStore store;
    const ValueId value = checked(Snapshotter(store).take(object));
    return Literal::of(store[value]).text();
}

/// `times` is ascending.
Handle<Run> runFromValues(const std::vector<PyObject*>& values, std::vector<std::int64_t> times,
                          const std::vector<bool>& returned) {
    if (times.size() != values.size() || returned.size() != values.size()) {
        throw Error("Each value needs one timestamp and one event");
    }
    Footprint footprint{.sites = {{.kind = ObservationKind::Computed}, {.kind = ObservationKind::Returned}},
                        .timestamps = std::move(times)};
    {
        Snapshotter snapshotter(footprint.values);
        for (std::size_t i = 0; i < values.size(); ++i) {
            footprint.observations.append({returned[i] ? 1U : 0U, checked(snapshotter.take(values[i]))});
        }
    }
    return std::make_shared<Run>(std::move(footprint));
}

Handle<Run> loadRun(std::string_view path) {
    return std::make_shared<Run>(loadFootprint(path));
}

Ref saveRun(const Handle<Run>& run, std::string_view path) {
    saveFootprint(run->footprint(), path);
    return Ref(Py_NewRef(Py_None));
}

Handle<Run> lastRun(std::string_view journal, std::int64_t start) {
    return std::make_shared<Run>(lastRunOf(journal, static_cast<std::size_t>(start)));
}

Handle<Run> joinedRuns(const std::vector<Handle<Run>>& runs) {
    Footprint joined;
    for (const Handle<Run>& run : runs) {
        appendFootprint(joined, run->footprint());
    }
    return std::make_shared<Run>(std::move(joined));
}

Ref failures(const Handle<Run>& run) {
    return makeList(run->footprint().failures,
                    [](const Failure& failure) { return makeTuple(failure.message, failure.traceback); });
}

Ref imports(const Handle<Run>& run) {
    const Footprint& footprint = run->footprint();
    std::set<std::string> names;
    for (Step step = 0; step < footprint.stepCount(); ++step) {
        if (footprint.siteAt(step).kind == ObservationKind::Imported) {
            names.insert(footprint.valueAt(step).bytes());
        }
    }
    return makeList(names, std::identity());
}

Ref addMeasurement(const Handle<Run>& run, std::string_view name, std::int64_t size, std::int64_t work) {
    if (size < 0 || work < 0) {
        throw Error("Sizes and counts of steps cannot be negative");
    }
    run->edit().measurements.push_back({.step = run->footprint().stepCount(),
                                        .name = std::string(name),
                                        .work = static_cast<std::uint64_t>(work),
                                        .sizes = {{InputSize::Unit::Items, static_cast<std::uint64_t>(size)}}});
    return Ref::borrow(Py_None);
}

Ref addCondition(const Handle<Run>& run, std::string_view name, PyObject* object) {
    Footprint& footprint = run->edit();
    const ValueId value = checked(Snapshotter(footprint.values).take(object));
    footprint.conditions.push_back({footprint.stepCount(), noTest, std::string(name), value});
    return Ref::borrow(Py_None);
}

Ref conditions(const Handle<Run>& run) {
    return makeList(run->footprint().conditions, [&](const InitialCondition& condition) {
        return makeTuple(condition.name, rebuilt(run->footprint().values[condition.value]));
    });
}

std::int64_t stepCount(const Handle<Run>& run) {
    return run->footprint().stepCount();
}

std::int64_t timeAt(const Handle<Run>& run, std::int64_t step) {
    return run->footprint().timeAt(run->step(step));
}

Ref observation(const Handle<Run>& run, std::int64_t number) {
    const Step step = run->step(number);
    return makeTuple(display(run->footprint().valueAt(step), Literal::maxTextBytes),
                     name(run->footprint().siteAt(step).kind));
}

Handle<Reference> parseReference(std::string_view text, std::string_view fileName) {
    return std::make_shared<Reference>(referenceFromJson(text, fileName));
}

std::string referenceJson(const Handle<Reference>& reference) {
    return referenceToJson(*reference);
}

Ref keptByLimits(const Handle<Reference>& reference) {
    return makeList(withinLimits(reference->annotations), std::identity());
}

Handle<Evaluation> evaluate(const Handle<Run>& run, const Handle<Reference>& reference, std::string_view group) {
    return std::make_shared<Evaluation>(run, reference, run->evaluator().evaluate(*reference, group));
}

/// Each annotation on its own, without the rules that apply to a whole reference.
Handle<Evaluation> evaluateEach(const Handle<Run>& run, const Handle<Reference>& reference) {
    std::vector<AnnotationResult> results;
    for (const Annotation& annotation : reference->annotations) {
        results.push_back(run->evaluator().evaluate(annotation));
    }
    return std::make_shared<Evaluation>(run, reference, summarise(*reference, std::move(results)));
}

Ref outcomeOf(const AnnotationResult& result) {
    return makeTuple(static_cast<std::int64_t>(result.id), name(result.verdict),
                     result.step ? std::int64_t{*result.step} : std::int64_t{-1}, result.counts,
                     makeList(result.children, outcomeOf));
}

Ref summary(const Handle<Evaluation>& evaluation) {
    const ReferenceResult& result = evaluation->result;
    return makeTuple(result.satisfied, result.points, result.maxPoints,
                     makeList(result.messages, std::mem_fn(&Message::text)), makeList(result.results, outcomeOf));
}

Ref messages(const Handle<Evaluation>& evaluation, std::int64_t id) {
    const auto [annotation, result] = evaluation->find(id);
    const std::span tree(&annotation, 1);
    return makeList(messagesFor(tree, {&result, 1}), [&](const Message& message) {
        return makeTuple(message.text, findAnnotation(tree, message.source)->name, message.isSuccess);
    });
}

std::string explanation(const Handle<Evaluation>& evaluation, std::int64_t id) {
    const auto [annotation, result] = evaluation->find(id);
    return explain(annotation, result, evaluation->run->evaluator());
}

/// The name of the class that a time complexity found, or nothing.
std::string growth(const Handle<Evaluation>& evaluation, std::int64_t id) {
    const Annotation& annotation = evaluation->find(id).first;
    const GrowthFit fit = annotation.is<TimeComplexityAnnotation>()
                              ? evaluation->run->evaluator().notes(annotation).fit.value_or(GrowthFit())
                              : GrowthFit();
    return fit.growth ? fit.description : "";
}

std::string report(const std::vector<Handle<Evaluation>>& evaluations) {
    std::vector<ReferenceResult> results;
    std::ranges::transform(evaluations, std::back_inserter(results), &Evaluation::result);
    return textReport(results);
}

PyObject* createModule() {
    static std::array methods{
        method<literal>("literal"),
        method<runFromValues>("run_from_values"),
        method<loadRun>("load_run"),
        method<saveRun>("save_run"),
        method<lastRun>("last_run"),
        method<joinedRuns>("joined_runs"),
        method<failures>("failures"),
        method<imports>("imports"),
        method<stepCount>("step_count"),
        method<timeAt>("time_at"),
        method<observation>("observation"),
        method<parseReference>("parse_reference"),
        method<referenceJson>("reference_json"),
        method<keptByLimits>("within_limits"),
        method<evaluate>("evaluate"),
        method<evaluateEach>("evaluate_each"),
        method<summary>("summary"),
        method<messages>("messages"),
        method<explanation>("explain"),
        method<report>("report"),
        method<growth>("growth"),
        method<addMeasurement>("add_measurement"),
        method<addCondition>("add_condition"),
        method<conditions>("conditions"),
        method<requestValues>("request_values"),
        method<literalValues>("literal_values"),
        method<rebuild>("rebuild"),
        method<rebuildLiteral>("rebuild_literal"),
        method<kindOf>("kind_of"),
        method<variants>("variants"),
        method<objectsMatch>("matches"),
        PyMethodDef{},
    };
    static PyModuleDef definition{
        .m_base = PyModuleDef_HEAD_INIT, .m_name = "pybryt._native", .m_size = -1, .m_methods = methods.data()};

    Ref module(PyModule_Create(&definition));
    const bool isComplete = module && PyModule_AddIntConstant(module.get(), "MAX_DEPTH", maxAnnotationDepth) == 0 &&
                            PyModule_AddIntConstant(module.get(), "FORMAT_VERSION", referenceFormatVersion) == 0;
    return isComplete ? module.release() : nullptr;
}

} // namespace

} // namespace waymark::python::bindings

PyMODINIT_FUNC PyInit__native() { // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
    return waymark::python::bindings::createModule();
}
