#include "ui/task/folders.h"

#include <QCoreApplication>

namespace waymark::ui {
namespace {

struct FolderWords {
    Q_DECLARE_TR_FUNCTIONS(Folders)

public:
    static QList<Folder> all() {
        const auto samples = [](bool shouldPass) { return Sample{.shouldPass = shouldPass}.location().chopped(1); };
        return {
            {fileTypeName(FileType::Solution), tr("Solution"),
             tr("Your own answer. References are built from its run. Students never get it.")},
            {fileTypeName(FileType::Template), tr("Template"), tr("The files that students start from.")},
            {fileTypeName(FileType::Test), tr("Tests"),
             tr("unittest, pytest or JUnit files, or pairs of NAME.in and NAME.out. They drive each run.")},
            {fileTypeName(FileType::AcceptanceTest), tr("Acceptance tests"),
             tr("Further tests, hidden at first. Of a hidden test, students learn only its name and outcome.")},
            {fileTypeName(FileType::Include), tr("Includes"), tr("Helper code, jars and data that every run needs.")},
            {fileTypeName(FileType::Misc), tr("Other files"), tr("Anything else that belongs with the task.")},
            {samples(true), tr("Passing samples"),
             tr("Other correct answers. They show whether your references are fair."), Folder::Holds::Samples},
            {samples(false), tr("Failing samples"),
             tr("Answers that should not pass, above all those that pass the tests by the wrong method."),
             Folder::Holds::Samples},
        };
    }
};

} // namespace

QList<Folder> taskFolders() {
    return FolderWords::all();
}

std::optional<Folder> taskFolderAt(const QString& location) {
    const QList<Folder> folders = taskFolders();
    const auto found = std::ranges::find(folders, location, &Folder::location);
    return found == folders.end() ? std::nullopt : std::optional(*found);
}

} // namespace waymark::ui
