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

    // Both return whether a save has begun.
    bool save();
    bool saveAs();
    /// Returns whether the task may now be closed, which it may not until a save is on disk.
    bool confirmClose();

private:
    void attempt(const QString& failure, const std::function<void()>& action);
    void complain(const QString& failure, const QString& cause);
    void askAboutConflict(bool stoppedSave);

    Document& m_document;
    DocumentStore& m_store;
};

} // namespace waymark::ui
