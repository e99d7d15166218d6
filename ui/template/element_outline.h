#pragma once

#include "core/regions/regions.h"

#include <QTreeWidget>

namespace waymark::ui {

/// The types, methods and fields of a template as a tree, each with its protection. Elements go by their index.
class ElementOutline : public QTreeWidget {
    Q_OBJECT

public:
    explicit ElementOutline(QWidget* parent = nullptr);

    /// Costs little if only their ranges have changed.
    void setElements(const QList<Element>& elements);
    /// Selects a row, or none for -1, without emitting `picked`.
    void setCurrentElement(qsizetype element);

Q_SIGNALS:
    void picked(qsizetype element);

private:
    QList<Element> m_elements;
    QList<QTreeWidgetItem*> m_rows;
    bool m_isFollowing = false;
};

} // namespace waymark::ui
