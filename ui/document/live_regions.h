#pragma once

#include "core/regions/region_edits.h"
#include "core/regions/region_finder.h"
#include "ui/common/latest_job.h"

namespace waymark::ui {

class Document;

/// The open task's protected regions, found again in the background after each edit that could change them.
class LiveRegions : public QObject {
    Q_OBJECT

public:
    /// Works out the edits for an element, given by its index in the file.
    using Annotate = std::function<TextEdits(const TemplateRegions&, qsizetype)>;

    /// The document must outlive this.
    LiveRegions(Document& document, RegionFinder finder, QObject* parent = nullptr);

    /// Null for a file that is no Java template, and before the first answer. Its text and ranges are always those of
    /// the template as edited: until a fresh answer comes, the last one moves along with the typing.
    [[nodiscard]] const TemplateRegions* file(const QString& path) const { return m_regions.file(path); }
    [[nodiscard]] QList<Problem> problems() const;

    /// Whether a fresh answer is on its way.
    [[nodiscard]] bool isUnderWay() const { return m_job.isRunning(); }
    /// Why only the manual regions are known, if that is so.
    [[nodiscard]] const QString& error() const { return m_error; }

    /// Finds them again though nothing has changed, as after installing a JDK.
    void refresh();

    /// Rewrites an element's annotation as one undo step, which also turns regions on if they were off.
    void annotate(const QString& action, const QString& path, qsizetype element, const Annotate& edits);

Q_SIGNALS:
    /// Ranges moved with an edit, or an answer came.
    void changed();
    /// An answer came. It follows `changed`.
    void answered();

private:
    struct Answer {
        Regions regions;
        QString error;
    };

    void followTask();
    void detect();
    void accept(Answer answer);

    Document& m_document;
    RegionFinder m_finder;
    /// The part of the task that regions depend on.
    Task m_inputs;
    Regions m_regions;
    QString m_error;
    LatestJob m_job;
};

} // namespace waymark::ui
