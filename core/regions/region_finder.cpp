#include "core/regions/region_finder.h"

#include "core/java/java_helper.h"
#include "core/java/toolchain.h"
#include "core/regions/skeleton.h"
#include "core/regions/template.h"
#include "core/task/source_text.h"

#include <QSet>

#include <map>
#include <mutex>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

using java::Skeleton;
using java::Template;

constexpr auto detectionPatience = std::chrono::seconds(30);
/// One mistake in a test is often repeated on many lines.
constexpr qsizetype mostProblemsOfAFile = 20;

std::vector<Template> readTemplates(const Task& task, QList<Problem>& problems) {
    std::vector<Template> templates;
    if (task.language != u"java") {
        if (task.regionsMode != RegionsMode::Off) {
            problems.append({.message = u"Protected regions are only for Java tasks. Remove protectedRegions."_s,
                             .location = u"meta.xml"_s});
        }
        return templates;
    }
    for (const TaskFile& file : task.files) {
        if (file.type == FileType::Template && isJavaFile(file.path)) {
            templates.push_back(java::readTemplate(task, file, problems));
        }
    }
    return templates;
}

Regions regionsOf(const std::vector<Template>& templates, QList<Problem> problems) {
    Regions regions{.problems = std::move(problems)};
    for (const Template& file : templates) {
        regions.files << java::regionsOf(file);
    }
    return regions;
}

/// Asks the compiler what a task's tests use, and applies its answer to the templates. `Uses.java` has the other half.
class Detection {
public:
    Detection(const Task& task, std::vector<Template>& templates, QList<Problem>& problems)
        : m_task(task), m_templates(templates), m_problems(problems) {
        java::Reach reach;
        std::map<QString, java::Outline> solution;
        for (const TaskFile& file : task.files) {
            if (!isJavaFile(file.path)) {
                continue;
            }
            if (file.type == FileType::Solution) {
                reach.addCode(solution[file.path] = java::parseOutline(decodeSource(file.content)));
            } else if (file.type != FileType::Template && file.type != FileType::Misc) {
                reach.addCaller(java::parseOutline(decodeSource(file.content)));
            }
        }
        for (const Template& file : templates) {
            reach.addCode(file.outline);
        }
        for (const Template& file : templates) {
            m_skeletons.push_back(java::skeletonOf(file.outline, reach));
        }
        for (const auto& [path, outline] : solution) {
            m_solution.insert(path, java::skeletonOf(outline, reach).source);
        }
    }

    /// Two if a test and an acceptance test share a path, and so could not be compiled together.
    [[nodiscard]] QList<HelperMessage> requests() const {
        const FileMap tests = sources(FileType::Test);
        const FileMap hiddenTests = sources(FileType::AcceptanceTest);
        const bool clash = std::ranges::any_of(m_task.files, [&](const TaskFile& file) {
            return file.type == FileType::Test && isJavaFile(file.path) &&
                   m_task.file(FileType::AcceptanceTest, file.path) != nullptr;
        });
        if (m_templates.empty() || (tests.isEmpty() && hiddenTests.isEmpty())) {
            return {};
        }
        FileMap all = tests;
        all.insert(hiddenTests);
        if (!clash) {
            return {request(all)};
        }
        all.removeIf([&](FileMap::iterator file) {
            return file.key().startsWith(keyOf(FileType::Test, {})) &&
                   hiddenTests.contains(keyOf(FileType::AcceptanceTest, file.key().section(u'/', 1)));
        });
        return {request(tests), request(all)};
    }

    /// An answer is a row of facts, each of the same fields.
    void apply(const HelperMessage& answer) {
        constexpr qsizetype factFields = 6;
        for (qsizetype at = 0; at + factFields <= answer.size(); at += factFields) {
            const QString key = QString::fromUtf8(answer[at + 1]);
            const FileType type = key.startsWith(keyOf(FileType::Test, {})) ? FileType::Test : FileType::AcceptanceTest;
            apply({.kind = answer[at],
                   .use = {type, key.section(u'/', 1), answer[at + 2].toInt()},
                   .text = QString::fromUtf8(answer[at + 3]),
                   .file = answer[at + 4].toInt(),
                   .line = answer[at + 5].toInt()});
        }
    }

private:
    struct Fact {
        QByteArray kind;
        TestUse use;
        QString text;
        /// The place in the skeletons that it is about, if `line` is not 0.
        int file = 0;
        int line = 0;
    };

    static QString keyOf(FileType type, const QString& path) { return fileTypeName(type) + u'/' + path; }

    [[nodiscard]] FileMap sources(FileType type) const {
        FileMap files;
        for (const TaskFile& file : m_task.files) {
            if (file.type == type && isJavaFile(file.path)) {
                files.insert(keyOf(type, file.path), decodeSource(file.content).toUtf8());
            }
        }
        return files;
    }

    [[nodiscard]] HelperMessage request(const FileMap& tests) const {
        HelperMessage message{"uses", QByteArray::number(std::ssize(m_templates))};
        for (std::size_t index = 0; index < m_templates.size(); ++index) {
            message << m_templates[index].path.toUtf8() << m_skeletons[index].source;
        }
        FileMap jars;
        for (const TaskFile& file : m_task.files) {
            if (file.type == FileType::Include && isJar(file.path)) {
                jars.insert(file.path, file.content);
            }
        }
        appendFiles(message, m_solution);
        appendFiles(message, sources(FileType::Include));
        appendFiles(message, tests);
        appendFiles(message, jars);
        return message;
    }

    [[nodiscard]] int declarationOf(const Fact& fact) const {
        if (fact.file < 0 || fact.file >= std::ssize(m_skeletons)) {
            return -1;
        }
        const std::vector<int>& lines = m_skeletons[fact.file].declarations;
        return fact.line >= 1 && fact.line <= std::ssize(lines) ? lines[fact.line - 1] : -1;
    }

    void apply(const Fact& fact) {
        const int declaration = declarationOf(fact);
        if (declaration >= 0) {
            java::noteUse(m_templates[fact.file], declaration, fact.use);
        }
        if (fact.kind == "lacking") {
            // What is implicit in a record is lacking on purpose where students write its components.
            if (declaration < 0 || !m_templates[fact.file].protections[declaration].options.enableComponents) {
                report(fact, u"The test uses %1, which the solution has but the template lacks."_s.arg(fact.text));
            }
        } else if (fact.kind == "package") {
            report(
                fact,
                u"The package %1 is missing, so some of what the test uses may go undetected. Add its jar as an include file."_s
                    .arg(fact.text));
        } else if (fact.kind == "unresolved") {
            report(fact, u"The test uses something that the template lacks: %1."_s.arg(fact.text));
        } else if (fact.kind == "error") {
            report(fact, u"The test does not compile, so some of what it uses may go undetected: %1."_s.arg(fact.text));
        } else if (fact.kind == "reflection") {
            report(fact,
                   u"The test uses reflection (%1), which detection cannot follow. Annotate what it reaches."_s.arg(
                       fact.text));
        }
    }

    void report(const Fact& fact, const QString& message) {
        const TaskFile* test = m_task.file(fact.use.type, fact.use.path);
        QSet<QString>& said = m_said[keyOf(fact.use.type, fact.use.path)];
        if (test != nullptr && said.size() < mostProblemsOfAFile && !said.contains(message)) {
            said << message;
            m_problems.append({Problem::Severity::Warning, message, m_task.location(*test),
                               static_cast<std::uint32_t>(fact.use.line)});
        }
    }

    const Task& m_task;
    std::vector<Template>& m_templates;
    QList<Problem>& m_problems;
    std::vector<Skeleton> m_skeletons;
    FileMap m_solution;
    QHash<QString, QSet<QString>> m_said;
};

} // namespace

struct RegionFinder::LastAnswer {
    std::mutex mutex;
    QList<HelperMessage> requests;
    HelperMessage facts;
};

RegionFinder::RegionFinder(const SandboxOptions& sandbox) : RegionFinder(JavaHelper::shared(sandbox)) {}

RegionFinder::RegionFinder(JavaHelper& helper) : m_helper(&helper), m_last(std::make_shared<LastAnswer>()) {}

std::optional<Regions> RegionFinder::find(const Task& task, const std::stop_token& stop) const {
    if (task.regionsMode != RegionsMode::Auto) {
        return manualRegions(task);
    }
    QList<Problem> problems;
    std::vector<Template> templates = readTemplates(task, problems);
    Detection detection(task, templates, problems);
    const QList<HelperMessage> requests = detection.requests();

    std::unique_lock lock(m_last->mutex);
    const bool isKnown = m_last->requests == requests;
    HelperMessage facts = isKnown ? m_last->facts : HelperMessage();
    lock.unlock();
    if (!isKnown) {
        for (const HelperMessage& request : requests) {
            const std::optional<HelperMessage> answer = m_helper->ask(request, stop, detectionPatience);
            if (!answer) {
                return std::nullopt;
            }
            facts << *answer;
        }
        const std::scoped_lock guard(m_last->mutex);
        m_last->requests = requests;
        m_last->facts = facts;
    }
    detection.apply(facts);
    return regionsOf(templates, problems);
}

Regions manualRegions(const Task& task) {
    QList<Problem> problems;
    const std::vector<Template> templates = readTemplates(task, problems);
    return regionsOf(templates, problems);
}

} // namespace waymark
