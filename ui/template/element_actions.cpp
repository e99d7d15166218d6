#include "ui/template/element_actions.h"

#include "ui/common/icons.h"

#include <QAction>

namespace waymark::ui {

ElementActions::ElementActions(LiveRegions& regions, QObject* parent)
    : QObject(parent), m_regions(regions), m_protect(make("lock", tr("Protect Whole"), Qt::CTRL | Qt::Key_L)),
      m_freeBody(make("free-body", tr("Free Body"), Qt::CTRL | Qt::Key_B)),
      m_freeComponents(make("free-components", tr("Free Components"), Qt::CTRL | Qt::SHIFT | Qt::Key_B)),
      m_ignore(make("region-ignored", tr("Ignore"), Qt::CTRL | Qt::SHIFT | Qt::Key_I)),
      m_remove(make("unlock", tr("Remove Annotation"), Qt::CTRL | Qt::SHIFT | Qt::Key_L)) {
    m_freeBody->setCheckable(true);
    m_freeComponents->setCheckable(true);
    const auto checked = [this] { return RegionOptions{m_freeBody->isChecked(), m_freeComponents->isChecked()}; };
    connect(m_protect, &QAction::triggered, this, [this] { protect(tr("Protect %1"), {}); });
    connect(m_freeBody, &QAction::triggered, this, [this, checked](bool frees) {
        protect(frees ? tr("Free the Body of %1") : tr("Lock the Body of %1"), checked());
    });
    connect(m_freeComponents, &QAction::triggered, this, [this, checked](bool frees) {
        protect(frees ? tr("Free the Components of %1") : tr("Lock the Components of %1"), checked());
    });
    connect(m_ignore, &QAction::triggered, this, [this] { annotate(tr("Ignore %1"), ignoreElement); });
    connect(m_remove, &QAction::triggered, this,
            [this] { annotate(tr("Remove the Annotation of %1"), unprotectElement); });
}

void ElementActions::setElement(const QString& path, qsizetype element, RegionsMode mode) {
    m_path = path;
    m_element = element;
    const bool exists = element >= 0;
    const Element shown = exists ? m_regions.file(path)->elements.at(element) : Element();
    const bool isManual = shown.origin == RegionOrigin::Manual;
    const bool isIgnored = shown.origin == RegionOrigin::Ignored;
    m_protect->setEnabled(exists && !(isManual && shown.options == RegionOptions()));
    m_freeBody->setEnabled(shown.body && shown.kind != ElementKind::Field);
    m_freeBody->setChecked(shown.isProtected() && shown.options.enableBody && m_freeBody->isEnabled());
    m_freeComponents->setEnabled(shown.components.has_value());
    m_freeComponents->setChecked(shown.isProtected() && shown.options.enableComponents);
    m_ignore->setEnabled(exists && !isIgnored && mode == RegionsMode::Auto);
    // With regions off, an annotated element counts as unprotected.
    m_remove->setEnabled(isManual || isIgnored || (exists && mode == RegionsMode::Off));
}

QList<QAction*> ElementActions::all() const {
    return {m_protect, m_freeBody, m_freeComponents, m_ignore, m_remove};
}

QAction* ElementActions::make(const QString& iconName, const QString& text, const QKeySequence& key) {
    auto* action = new QAction(icon(iconName), text, this);
    action->setShortcut(key);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setToolTip(QStringLiteral("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText)));
    return action;
}

void ElementActions::annotate(const QString& action, const LiveRegions::Annotate& edits) {
    if (m_element >= 0) {
        m_regions.annotate(action.arg(m_regions.file(m_path)->elements.at(m_element).label()), QString(m_path),
                           m_element, edits);
    }
}

void ElementActions::protect(const QString& action, RegionOptions options) {
    annotate(action, [options](const TemplateRegions& file, qsizetype element) {
        return protectElement(file, element, options);
    });
}

} // namespace waymark::ui
