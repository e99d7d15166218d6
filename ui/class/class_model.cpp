#include "ui/class/class_model.h"

#include "core/annotation/description.h"
#include "ui/class/looks.h"
#include "ui/common/text.h"

#include <algorithm>

namespace waymark::ui {

void ClassModel::setStudents(const QList<Student>& students) {
    beginResetModel();
    m_students = students;
    m_rows.assign(students.size(), nullptr);
    m_marks.assign(students.size(), Mark::None);
    m_headings.clear();
    m_passes.clear();
    m_gradedCount = 0;
    endResetModel();
    Q_EMIT headingsChanged();
    Q_EMIT resultsChanged();
}

void ClassModel::setResults(std::vector<ClassRow> rows, std::vector<Reference> references) {
    // Views look at the cells while columns come and go, when rows and headings would not belong together.
    const bool keepsColumns = std::ranges::equal(references, m_references, [](const auto& one, const auto& other) {
        return withinLimits(one.annotations) == withinLimits(other.annotations);
    });
    if (!keepsColumns) {
        std::vector<Heading> tests = m_headings;
        std::erase_if(tests, [](const Heading& each) { return each.criterion.reference.has_value(); });
        resizeHeadings(std::move(tests));
    }
    m_rows = std::move(rows);
    m_references = std::move(references);
    followRows(0, rowCount() - 1);
}

void ClassModel::addResults(const std::vector<std::pair<int, ClassRow>>& rows) {
    if (rows.empty()) {
        return;
    }
    for (const auto& [student, row] : rows) {
        m_rows[student] = row;
    }
    const auto [first, last] = std::ranges::minmax_element(rows, {}, &std::pair<int, ClassRow>::first);
    followRows(first->first, last->first);
}

void ClassModel::setMark(const QList<int>& students, Mark mark) {
    if (students.isEmpty()) {
        return;
    }
    for (const int student : students) {
        m_marks[student] = mark;
    }
    const auto [first, last] = std::ranges::minmax(students);
    Q_EMIT dataChanged(index(first, NameColumn), index(last, NameColumn));
    Q_EMIT marksChanged();
}

std::vector<ClassModel::Heading> ClassModel::findHeadings() const {
    const auto any = std::ranges::find_if(m_rows, [](const ClassRow& row) { return row != nullptr; });
    std::vector<Heading> headings;
    for (const Criterion& criterion : any != m_rows.end() ? criteriaOf((*any)->grade) : std::vector<Criterion>()) {
        const Grade& grade = (*any)->grade;
        const auto reference = criterion.reference;
        headings.push_back({criterion, toQString(waymark::titleOf(criterion, grade, m_references)),
                            reference ? toQString(grade.references[*reference].displayName) : tr("Tests"),
                            reference ? m_references[*reference].annotations[criterion.position].id : 0});
    }
    // Annotations that share a name would have columns that look the same.
    const std::vector<Heading> named = headings;
    for (Heading& heading : headings) {
        const auto isNamesake = [&](const Heading& other) {
            return other.criterion.reference == heading.criterion.reference && other.title == heading.title;
        };
        if (const auto reference = heading.criterion.reference;
            reference && std::ranges::count_if(named, isNamesake) > 1) {
            heading.title = toQString(describe(m_references[*reference].annotations[heading.criterion.position]));
        }
    }
    return headings;
}

void ClassModel::resizeHeadings(std::vector<Heading> headings) {
    if (headings == m_headings) {
        return;
    }
    const int end = notesColumn();
    const auto growth = static_cast<int>(std::ssize(headings) - std::ssize(m_headings));
    if (growth > 0) {
        beginInsertColumns({}, end, end + growth - 1);
    } else if (growth < 0) {
        beginRemoveColumns({}, end + growth, end - 1);
    }
    m_headings = std::move(headings);
    if (growth > 0) {
        endInsertColumns();
    } else if (growth < 0) {
        endRemoveColumns();
    }
    Q_EMIT headingsChanged();
}

void ClassModel::followRows(int first, int last) {
    resizeHeadings(findHeadings());
    m_passes.clear();
    m_gradedCount = static_cast<int>(std::ssize(m_rows) - std::ranges::count(m_rows, nullptr));
    for (const Heading& heading : m_headings) {
        m_passes[heading.criterion] = static_cast<int>(std::ranges::count_if(
            m_rows, [&](const ClassRow& row) { return row && meets(row->grade, heading.criterion); }));
    }
    if (first <= last) {
        Q_EMIT dataChanged(index(first, 0), index(last, notesColumn()));
    }
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, notesColumn());
    Q_EMIT resultsChanged();
}

const ClassModel::Heading* ClassModel::heading(int column) const {
    return column >= FirstCriterionColumn && column < notesColumn() ? &m_headings[column - FirstCriterionColumn]
                                                                    : nullptr;
}

QString ClassModel::titleOf(const Criterion& criterion) const {
    const auto found = std::ranges::find(m_headings, criterion, &Heading::criterion);
    return found != m_headings.end() ? found->title : QString();
}

double ClassModel::passRate(int column) const {
    const auto found = m_passes.find(heading(column)->criterion);
    return found == m_passes.end() || m_gradedCount == 0 ? 0 : static_cast<double>(found->second) / m_gradedCount;
}

QStringList ClassModel::notes(int row) const {
    QStringList lines;
    if (const ClassRow& result = m_rows[row]) {
        for (const Violation& violation : result->grade.violations) {
            lines << toQString(describe(violation));
        }
        if (!result->errors.empty()) {
            lines << toQString(result->errors.front()).simplified();
        }
        lines << result->notes;
    }
    if (m_students[row].isLate) {
        lines << tr("Handed in late");
    }
    return lines;
}

int ClassModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_students.size());
}

int ClassModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : notesColumn() + 1;
}

QString ClassModel::textAt(int row, int column) const {
    const Grade* known = grade(row);
    if (column == NameColumn || column == notesColumn()) {
        return column == NameColumn ? m_students[row].name : notes(row).value(0);
    }
    if (known == nullptr) {
        return column == ResultColumn ? tr("Not run yet") : QString();
    }
    if (const Heading* top = heading(column)) {
        return lookOf(*known, top->criterion).text();
    }
    return column == ResultColumn ? lookOf(resultOf(*known)).text() : pointsText(known->score);
}

QString ClassModel::toolTipAt(int row, int column) const {
    const Student& who = m_students[row];
    const Grade* known = grade(row);
    QStringList lines;
    if (column == NameColumn) {
        const QStringList marks{{}, tr("Marked good"), tr("Marked bad")};
        lines = {who.name, who.id, who.email, marks[static_cast<int>(m_marks[row])]};
    } else if (const Heading* top = heading(column); top != nullptr && known != nullptr) {
        lines << tr("%1: %2").arg(top->title, textAt(row, column));
        if (!top->criterion.reference && top->criterion.position < known->tests.size()) {
            lines << toQString(known->tests[top->criterion.position].message);
        } else if (top->criterion.reference != known->chosenReference) {
            lines << tr("This student is graded by another reference.");
        }
    } else if (column == ScoreColumn && known != nullptr) {
        lines << tr("%1 of %2 points").arg(pointsText(known->score), pointsText(known->maxScore));
    } else {
        lines = notes(row);
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

QVariant ClassModel::sortKeyAt(int row, int column) const {
    const Grade* known = grade(row);
    if (column == NameColumn || column == notesColumn()) {
        // The roster is in order of name already.
        return column == NameColumn ? QVariant(row) : QVariant(textAt(row, column));
    }
    if (known == nullptr) {
        return std::numeric_limits<double>::max();
    }
    if (const Heading* top = heading(column)) {
        return meets(*known, top->criterion) ? 1.0 : 0.0;
    }
    return column == ResultColumn ? static_cast<double>(resultOf(*known)) : known->score;
}

QVariant ClassModel::data(const QModelIndex& index, int role) const {
    switch (role) {
    case Qt::DisplayRole: return textAt(index.row(), index.column());
    case Qt::AccessibleDescriptionRole: return toolTipAt(index.row(), index.column());
    case Qt::ToolTipRole: {
        const QString text = toolTipAt(index.row(), index.column());
        return text.isEmpty() ? QVariant() : plainToolTip(text);
    }
    case sortRole: return sortKeyAt(index.row(), index.column());
    default: return {};
    }
}

QVariant ClassModel::headerData(int column, Qt::Orientation orientation, int role) const {
    const Heading* top = heading(column);
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
        return top != nullptr ? top->title
                              : QStringList{tr("Student"), tr("Result"), tr("Score")}.value(column, tr("Notes"));
    }
    if (orientation == Qt::Horizontal && role == Qt::ToolTipRole && top != nullptr) {
        return plainToolTip(top->title + '\n' +
                            tr("%1 of %2 students").arg(qRound(passRate(column) * m_gradedCount)).arg(m_gradedCount));
    }
    return {};
}

} // namespace waymark::ui
