#include "ui/problems/problems_view.h"

#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/text.h"
#include "ui/document/validation.h"

#include <QHeaderView>
#include <QStackedLayout>
#include <QTableView>

namespace waymark::ui {
namespace {

QIcon severityIcon(Problem::Severity severity) {
    return severity == Problem::Severity::Error ? icon("error", Tone::Unmet) : icon("warning", Tone::Undecided);
}

class ProblemModel : public QAbstractTableModel {
public:
    enum Column : std::uint8_t { MessageColumn, PlaceColumn, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    [[nodiscard]] const Problem& problemAt(const QModelIndex& index) const { return m_problems[index.row()]; }

    void setProblems(const QList<Problem>& problems) {
        beginResetModel();
        m_problems = problems;
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_problems.size());
    }

    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : ColumnCount;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const Problem& problem = problemAt(index);
        if (index.column() == PlaceColumn) {
            return role == Qt::DisplayRole ? problem.place() : QVariant();
        }
        const bool isError = problem.severity == Problem::Severity::Error;
        switch (role) {
        case Qt::DisplayRole: return problem.message.simplified();
        case Qt::DecorationRole: return severityIcon(problem.severity);
        case Qt::ToolTipRole: return plainToolTip(problem.message);
        case Qt::AccessibleTextRole:
            return (isError ? ProblemsView::tr("Error: %1") : ProblemsView::tr("Warning: %1")).arg(problem.message);
        default: return {};
        }
    }

private:
    QList<Problem> m_problems;
};

/// Fits a row's height to its text when it comes into view. Qt would wrap the text of every row at once.
class WrappingTable : public QTableView {
protected:
    void paintEvent(QPaintEvent* event) override {
        for (int row = rowAt(0); row >= 0 && row < model()->rowCount() && rowViewportPosition(row) < height(); ++row) {
            resizeRowToContents(row);
        }
        QTableView::paintEvent(event);
    }
};

QString emptyProblemsText(const Validation& validation) {
    if (validation.isUnderWay()) {
        return ProblemsView::tr("Checking the task…");
    }
    return validation.isComplete()
               ? ProblemsView::tr("The solution passes, the template does not, and every sample comes out as expected.")
               : ProblemsView::tr("Not everything has run. Choose Run All to finish the check.");
}

} // namespace

ProblemsView::ProblemsView(Validation& validation, QWidget* parent) : QWidget(parent) {
    auto* model = new ProblemModel(this);
    auto* list = new WrappingTable;
    list->setAccessibleName(tr("Problems"));
    list->setModel(model);
    list->setFrameShape(QFrame::NoFrame);
    list->setShowGrid(false);
    list->setTabKeyNavigation(false);
    list->setSelectionBehavior(QAbstractItemView::SelectRows);
    list->setSelectionMode(QAbstractItemView::SingleSelection);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->verticalHeader()->hide();
    list->horizontalHeader()->hide();
    list->horizontalHeader()->setSectionResizeMode(ProblemModel::MessageColumn, QHeaderView::Stretch);
    list->horizontalHeader()->setSectionResizeMode(ProblemModel::PlaceColumn, QHeaderView::ResizeToContents);
    list->horizontalHeader()->setResizeContentsPrecision(50);
    const auto activate = [this, model](const QModelIndex& index) {
        Q_EMIT activated(Problem(model->problemAt(index)));
    };
    connect(list, &QTableView::clicked, this, activate);
    connect(list, &QTableView::activated, this, activate);

    Label* note = Label::hint({});
    note->setAlignment(Qt::AlignCenter);
    note->setAutoFillBackground(true);
    note->setBackgroundRole(QPalette::Base);
    auto* stack = new QStackedLayout(this);
    stack->addWidget(note);
    stack->addWidget(list);
    startFocusAt(this, list);

    const auto showProblems = [&validation, model, stack] {
        model->setProblems(validation.problems());
        stack->setCurrentIndex(validation.problems().isEmpty() ? 0 : 1);
    };
    const auto showStatus = [&validation, note] { note->setText(emptyProblemsText(validation)); };
    connect(&validation, &Validation::problemsChanged, this, showProblems);
    connect(&validation, &Validation::statusChanged, this, showStatus);
    showProblems();
    showStatus();
}

QString problemSummary(const Validation& validation) {
    QStringList parts;
    if (const int errors = validation.count(Problem::Severity::Error); errors > 0) {
        parts.append(errors == 1 ? ProblemsView::tr("1 error") : ProblemsView::tr("%1 errors").arg(errors));
    }
    if (const int warnings = validation.count(Problem::Severity::Warning); warnings > 0) {
        parts.append(warnings == 1 ? ProblemsView::tr("1 warning") : ProblemsView::tr("%1 warnings").arg(warnings));
    }
    if (!parts.isEmpty()) {
        return parts.join(", ");
    }
    return validation.isComplete() ? ProblemsView::tr("No problems") : ProblemsView::tr("No problems so far");
}

QIcon problemSummaryIcon(const Validation& validation) {
    if (!validation.problems().isEmpty()) {
        return severityIcon(validation.problems().first().severity);
    }
    return validation.isComplete() ? icon("success", Tone::Met) : icon("history", Tone::Muted);
}

} // namespace waymark::ui
