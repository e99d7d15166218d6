#pragma once

#include "core/authoring/pointing.h"
#include "ui/builder/annotation_edits.h"
#include "ui/builder/standing.h"
#include "ui/run/subject.h"

#include <QAbstractItemModel>
#include <QPointer>

namespace waymark::ui {

class Runs;

/// One reference as a tree that reads like a sentence, with its verdicts. Drops only push commands.
class AnnotationModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { SentenceColumn, SolutionColumn, RunColumn, ColumnCount };
    /// What follows the sentence in a quieter voice: name, scope, origin, points.
    static constexpr int DetailRole = Qt::UserRole;

    AnnotationModel(Document& document, const Runs& runs, QObject* parent = nullptr);

    /// 0 for none: a drop then starts a reference.
    [[nodiscard]] ReferenceId reference() const { return m_reference; }
    void setReference(ReferenceId reference);
    void setStandings(const Standings& solution, const Standings& run);

    [[nodiscard]] static AnnotationId idOf(const QModelIndex& index) { return index.internalId(); }
    /// Invalid unless the annotation is in this reference.
    [[nodiscard]] QModelIndex indexOf(AnnotationId id, int column = SentenceColumn) const;

    /// Why a subject that is being dragged can be dropped nowhere. Otherwise empty.
    [[nodiscard]] QString refusalOf(const QMimeData* data) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;

    [[nodiscard]] QStringList mimeTypes() const override;
    [[nodiscard]] QMimeData* mimeData(const QModelIndexList& indexes) const override;
    [[nodiscard]] Qt::DropActions supportedDropActions() const override;
    bool canDropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                         const QModelIndex& parent) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

Q_SIGNALS:
    /// A subject was dropped, and gives this.
    void proposed(const waymark::Proposal& proposal, const waymark::ui::Place& at);

private:
    /// What a drag carries. It is asked for at every move of the mouse, so the last is kept.
    struct Load {
        std::vector<Annotation> annotations;
        std::string caution;
        QString refusal;
    };

    void followReferences();
    void announceStandings(AnnotationId parent, const std::array<Standings, 2>& before);
    [[nodiscard]] const Load& loadOf(const QMimeData* data) const;
    [[nodiscard]] Place dropPlace(int row, const QModelIndex& parent) const;
    [[nodiscard]] AnnotationIds movedBy(const QMimeData* data, Qt::DropAction action) const;
    [[nodiscard]] QVariant sentenceData(const Annotation& annotation, int role) const;
    [[nodiscard]] QString detailOf(const Annotation& annotation) const;

    Document& m_document;
    const References& m_references;
    const Runs& m_runs;
    ReferenceId m_reference = 0;
    std::array<Standings, 2> m_standings;
    mutable QPointer<const QMimeData> m_loaded;
    mutable Load m_load;
};

} // namespace waymark::ui
