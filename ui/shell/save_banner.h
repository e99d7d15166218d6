#pragma once

#include "ui/common/banner.h"

namespace waymark::ui {

class Document;
class DocumentStore;

/// The user's side of a DocumentStore: the questions around saving, and a banner for what happens on disk.
class SaveBanner : public Banner {
    Q_OBJECT

public:
    /// Both must outlive it.
    SaveBanner(Document& document, DocumentStore& store, QWidget* parent = nullptr);

    // Each returns whether the task may now be closed.
    bool save();
    bool saveAs();
    bool confirmClose();

private:
    bool attempt(const QString& failure, const std::function<void()>& action);
    void askAboutConflict(const QString& preface = {});

    Document& m_document;
    DocumentStore& m_store;
    /// Whether the banner asks its question because of the attempt that is under way.
    bool m_isAsking = false;
};

} // namespace waymark::ui
