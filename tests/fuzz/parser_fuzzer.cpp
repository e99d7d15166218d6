// Feeds the parser that WAYMARK_PARSER names, and then uses what it accepted as the Studio and the grader would.

#include "core/annotation/description.h"
#include "core/annotation/reference_json.h"
#include "core/footprint/footprint_file.h"
#include "core/footprint/journal_reader.h"
#include "core/footprint/level_of_detail.h"
#include "core/footprint/variables.h"
#include "core/notebook/notebook.h"
#include "core/process/descriptor.h"
#include "core/regions/region_finder.h"
#include "core/regions/tamper_check.h"
#include "core/task/meta_xml.h"
#include "core/value/difference.h"

#include <map>

using namespace waymark;

namespace {

constexpr Step sampledSteps = 8;

void expect(bool isTrue) {
    if (!isTrue) {
        std::abort();
    }
}

void browse(const Footprint& footprint) {
    const FootprintIndex index(footprint);
    const CallIndex calls(footprint);
    const Lanes lanes(calls);
    for (const Lane& lane : lanes.all()) {
        std::ignore = blocksOf(lanes, lane, {0, footprint.stepCount()}, Detail::ofBlocks(1));
    }
    const Literal list = Literal::parse("[1, 2.5, {'a': None}]");
    std::ignore = index.nearest(list.value());
    for (Step step = 0; step < footprint.stepCount(); step += 1 + footprint.stepCount() / sampledSteps) {
        const Value value = footprint.valueAt(step);
        std::ignore = display(value) + describeStep(footprint, step) + describeDifference(list.value(), value);
        std::ignore = index.matching(value, {.atol = 0.5});
        std::ignore = variablesAt(lanes, std::nullopt, step);
        std::ignore = valueBefore(lanes, step);
    }
}

template <JournalReader::Source source>
void readJournal(std::string_view bytes) {
    Footprint footprint;
    JournalReader reader(footprint, source);
    try {
        reader.read(bytes.substr(0, bytes.size() / 3));
        reader.read(bytes.substr(bytes.size() / 3));
    } catch (const Error& error) {
        footprint.failures.push_back({.message = error.what()}); // What came before the damage is still used.
    }
    reader.close();
    browse(footprint);
}

void readFootprintFile(std::string_view bytes) {
    const Descriptor file = memoryFile(bytes);
    browse(loadFootprint("/proc/self/fd/" + std::to_string(file.number())));
}

void readReference(std::string_view bytes) {
    const Reference reference = referenceFromJson(bytes, "fuzzed.json");
    const Footprint empty;
    const FootprintIndex index(empty);
    std::ignore = Evaluator(index).evaluate(reference);
    const std::string json = referenceToJson(reference);
    [&]() noexcept { expect(referenceToJson(referenceFromJson(json, "fuzzed.json")) == json); }();
}

void readLiteral(std::string_view bytes) {
    const Literal literal = Literal::parse(bytes);
    std::ignore = display(literal.value());
    [&]() noexcept {
        const Literal again = Literal::parse(literal.text());
        expect(again == literal && matches(literal.value(), again.value()));
    }();
}

/// No template has tampered with itself.
void readJava(std::string_view bytes) {
    const QByteArray source(bytes.data(), std::ssize(bytes));
    Task task{.language = "java", .files = {{FileType::Template, "A.java", source}}};
    task.regionsMode = RegionsMode::Enabled;
    const TamperCheck check(manualRegions(task));
    expect(check.violations({{"A.java", source}}).empty());
    std::ignore = check.violations({{"A.java", source.left(source.size() * 2 / 3)}});
}

void readNotebook(std::string_view bytes) {
    std::ignore = notebookOf(cellText("fuzzed.ipynb", QByteArray(bytes.data(), std::ssize(bytes))));
}

void readMetaXml(std::string_view bytes) {
    std::ignore = writeMeta(readMeta(QByteArray(bytes.data(), std::ssize(bytes)), "meta.xml"));
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's rule.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const auto parser =
        std::map<QString, void (*)(std::string_view)>{
            {"stream", readJournal<JournalReader::Source::Process>},
            {"journal", readJournal<JournalReader::Source::SavedFile>},
            {"footprint", readFootprintFile},
            {"reference", readReference},
            {"literal", readLiteral},
            {"java", readJava},
            {"notebook", readNotebook},
            {"meta", readMetaXml},
        }
            .at(qEnvironmentVariable("WAYMARK_PARSER"));
    try {
        parser({data, size});
    } catch (const Error& error) {
        expect(*error.what() != '\0');
    }
    return 0;
}
