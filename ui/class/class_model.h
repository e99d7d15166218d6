#pragma once

#include "core/grading/class_results.h"
#include "core/grading/grader.h"

#include <QAbstractTableModel>

#include <map>

namespace waymark::ui {

/// A student's results, which any thread may read. Null while there are none.
using ClassRow = std::shared_ptr<const GradedSubmission>;

/// A class's results: a row for each student, and a column for each test and each top-level annotation.
class ClassModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// The last column, after those of the criteria, has the notes.
    enum Column : std::uint8_t { NameColumn, ResultColumn, ScoreColumn, FirstCriterionColumn };
    static constexpr int sortRole = Qt::UserRole;

    /// What the instructor makes of a student's work.
    enum class Mark : std::uint8_t { None, Good, Bad };

    /// The top of a criterion's column.
    struct Heading {
        Criterion criterion;
        QString title;
        /// "Tests", or the reference's name.
        QString section;
        /// 0 for a test.
        AnnotationId annotation = 0;

        bool operator==(const Heading&) const = default;
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// Starts over, without results or marks.
    void setStudents(const QList<Student>& students);
    /// Replaces all rows with those, one for each student, that these references gave.
    void setResults(std::vector<ClassRow> rows, std::vector<Reference> references);
    /// Sets some students' rows, from the same references.
    void addResults(const std::vector<std::pair<int, ClassRow>>& rows);
    void setMark(const QList<int>& students, Mark mark);

    [[nodiscard]] const Student& student(int row) const { return m_students[row]; }
    [[nodiscard]] const std::vector<ClassRow>& rows() const { return m_rows; }
    [[nodiscard]] const Grade* grade(int row) const { return m_rows[row] ? &m_rows[row]->grade : nullptr; }
    [[nodiscard]] Mark mark(int row) const { return m_marks[row]; }
    [[nodiscard]] int gradedCount() const { return m_gradedCount; }
    /// Null for a column that is no criterion's.
    [[nodiscard]] const Heading* heading(int column) const;
    [[nodiscard]] QString titleOf(const Criterion& criterion) const;
    /// The share of the graded students who meet a criterion's column, from 0 to 1.
    [[nodiscard]] double passRate(int column) const;
    [[nodiscard]] int notesColumn() const { return FirstCriterionColumn + static_cast<int>(m_headings.size()); }
    /// What else the instructor should know of a student, a line each, the gravest first.
    [[nodiscard]] QStringList notes(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    [[nodiscard]] QVariant headerData(int column, Qt::Orientation orientation, int role) const override;

Q_SIGNALS:
    /// Follows every change of the students or their rows.
    void resultsChanged();
    /// The columns stand for other criteria now.
    void headingsChanged();
    void marksChanged();

private:
    [[nodiscard]] std::vector<Heading> findHeadings() const;
    void followRows(int first, int last);
    void resizeHeadings(std::vector<Heading> headings);
    [[nodiscard]] QString textAt(int row, int column) const;
    [[nodiscard]] QString toolTipAt(int row, int column) const;
    [[nodiscard]] QVariant sortKeyAt(int row, int column) const;

    QList<Student> m_students;
    std::vector<ClassRow> m_rows;
    std::vector<Mark> m_marks;
    std::vector<Reference> m_references;
    std::vector<Heading> m_headings;
    /// For each heading, how many students meet it.
    std::map<Criterion, int> m_passes;
    int m_gradedCount = 0;
};

} // namespace waymark::ui
