#pragma once

#include "ui/document/live_regions.h"

class QAction;

namespace waymark::ui {

/// Protect, free and ignore, for one element at a time. Each is an edit of the source, and one undo step.
class ElementActions : public QObject {
    Q_OBJECT

public:
    /// `regions` must outlive this.
    explicit ElementActions(LiveRegions& regions, QObject* parent = nullptr);

    /// Picks the element to act on by its index, or none with -1.
    void setElement(const QString& path, qsizetype element, RegionsMode mode);

    [[nodiscard]] QList<QAction*> all() const;

private:
    QAction* make(const QString& iconName, const QString& text, const QKeySequence& key);
    void annotate(const QString& action, const LiveRegions::Annotate& edits);
    void protect(const QString& action, RegionOptions options);

    LiveRegions& m_regions;
    QString m_path;
    qsizetype m_element = -1;
    QAction* m_protect;
    QAction* m_freeBody;
    QAction* m_freeComponents;
    QAction* m_ignore;
    QAction* m_remove;
};

} // namespace waymark::ui
