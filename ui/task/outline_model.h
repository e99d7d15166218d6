#pragma once

#include <QAbstractItemModel>

#include <optional>

namespace waymark::ui {

class Document;

/// The parts of a task as a tree: its details, its statement, its files by role and its samples. Renaming, ticking
/// and dropping only push commands.
class OutlineModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Details, Statement, Folder, Sample, File };
    enum Column : std::uint8_t { NameColumn, PublicColumn, ColumnCount };

    static constexpr QLatin1StringView detailsLocation{"meta.xml"};

    explicit OutlineModel(Document& document, QObject* parent = nullptr);

    // These two need a valid index.
    [[nodiscard]] Kind kindOf(const QModelIndex& index) const;
    [[nodiscard]] QString locationOf(const QModelIndex& index) const;
    /// Where files added at `index` go, or nothing.
    [[nodiscard]] QString folderOf(const QModelIndex& index) const;
    /// The row of that location, or else of the nearest folder around it.
    [[nodiscard]] QModelIndex indexOf(const QString& location) const;

    /// Where a file or sample would be after a move to `folder`, or nothing if it cannot go there.
    [[nodiscard]] QString destination(const QString& location, const QString& folder) const;
    void moveTo(const QString& location, const QString& folder);

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    [[nodiscard]] Qt::DropActions supportedDropActions() const override;
    [[nodiscard]] QStringList mimeTypes() const override;
    [[nodiscard]] QMimeData* mimeData(const QModelIndexList& indexes) const override;
    [[nodiscard]] bool canDropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                                       const QModelIndex& parent) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

Q_SIGNALS:
    /// A file or sample was renamed or moved to `location`.
    void relocated(const QString& location);
    void pathsDropped(const QString& folder, const QStringList& paths);
    void refused(const QString& message);

private:
    /// The root is node 0.
    struct Node {
        Kind kind = Kind::Folder;
        QString location;
        QString name;
        QString purpose;
        /// Only for a file whose visibility is a choice.
        std::optional<bool> isPublic;
        quintptr parent = 0;
        int row = 0;
        QList<quintptr> children;
    };

    [[nodiscard]] std::vector<Node> buildNodes() const;
    [[nodiscard]] const Node& nodeAt(const QModelIndex& index) const { return m_nodes[index.internalId()]; }
    [[nodiscard]] QVariant nameData(const Node& node, int role) const;
    void refresh();
    void relocate(const QString& from, const QString& to);

    Document& m_document;
    std::vector<Node> m_nodes;
};

} // namespace waymark::ui
