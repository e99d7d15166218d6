// Times how long a graded class takes to be scored again after an edit of its reference. classes.py runs it.
//
//     rescoring_benchmark TASK DOWNLOAD

#include "core/grading/batch.h"
#include "core/task/task_folder.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <cstdio>

using namespace waymark;

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    if (argc != 3) {
        std::fputs("usage: rescoring_benchmark TASK DOWNLOAD\n", stderr);
        return 2;
    }
    const Task task = loadTask(argv[1]);
    const Grader grader(task, {});
    const Batch batch(grader, readDownload(argv[2], task));
    Scoring scoring{task, grader.references().value()};

    std::vector<GradedSubmission> rows(batch.roster().students.size());
    const auto keep = [&](qsizetype student, GradedSubmission row, const Footprint&) {
        rows[student] = std::move(row);
    };
    batch.grade(scoring, keep);

    std::vector<double> milliseconds;
    for (int edit = 0; edit < 11; ++edit) {
        scoring.references.front().annotations.push_back(
            {.kind = ValueAnnotation{{.expected = Literal::parse(std::to_string(edit))}}});
        QElapsedTimer timer;
        timer.start();
        batch.rescore(scoring, keep);
        milliseconds.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(milliseconds);
    std::printf("%.1f\n", milliseconds[milliseconds.size() / 2]);
    return 0;
}
