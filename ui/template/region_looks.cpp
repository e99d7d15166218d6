#include "ui/template/region_looks.h"

#include "ui/common/icons.h"

#include <QCoreApplication>

namespace waymark::ui {
namespace {

struct RegionWords {
    Q_DECLARE_TR_FUNCTIONS(Regions)

public:
    static QString cause(const Element& element, RegionsMode mode) {
        const bool isType = element.kind == ElementKind::Type || element.kind == ElementKind::Record;
        switch (element.origin) {
        case RegionOrigin::Manual: return tr("Protected by its annotation, @%1.").arg(annotationName(element.kind));
        case RegionOrigin::Auto:
            return isType ? tr("Protected because the tests use it, or something in it.")
                          : tr("Protected because the tests use it.");
        case RegionOrigin::Ignored: return tr("Left out of detection by @ProtectedIgnore.");
        case RegionOrigin::Unprotected: break;
        }
        switch (mode) {
        case RegionsMode::Off: return tr("Regions are off for this task.");
        case RegionsMode::Enabled: return tr("It has no annotation.");
        case RegionsMode::Auto: break;
        }
        return tr("It has no annotation, and no test is known to use it.");
    }

    /// Inside a locked body, a detected option frees nothing.
    static RegionOptions freed(const Element& element) {
        if (!element.isProtected() || (element.isInLockedBody && element.origin != RegionOrigin::Manual)) {
            return {};
        }
        return {element.options.enableBody && element.body, element.options.enableComponents && element.components};
    }

    static QString effect(const Element& element) {
        if (const auto [body, components] = freed(element); body || components) {
            return !components ? tr("Students may write its body.")
                   : body      ? tr("Students may write its components and its body.")
                               : tr("Students may write its components.");
        }
        if (element.isInLockedBody) {
            return tr("It lies in a locked body, so students cannot change it.");
        }
        return element.isProtected() ? tr("Students cannot change any of it.")
                                     : tr("Students may change or remove it.");
    }

    static QString summary(const Element& element) {
        if (const auto [body, components] = freed(element); body || components) {
            return !components ? tr("body free") : body ? tr("both free") : tr("components free");
        }
        if (element.isProtected() || element.isInLockedBody) {
            return tr("locked");
        }
        return element.origin == RegionOrigin::Ignored ? tr("ignored") : QString();
    }
};

} // namespace

CodeEditor::Shade RegionLook::shade(const TextRange& range) const {
    return {range.start, range.end, tone, pattern};
}

RegionLook regionLook(RegionOrigin origin) {
    switch (origin) {
    case RegionOrigin::Manual:
        return {RegionWords::tr("Manual"), RegionWords::tr("Locked by an annotation in the source"), Tone::Accent,
                Qt::SolidPattern, icon("region-manual", Tone::Accent)};
    case RegionOrigin::Auto:
        return {RegionWords::tr("Detected"), RegionWords::tr("Locked because the tests use it"), Tone::Undecided,
                Qt::SolidPattern, icon("region-detected", Tone::Undecided)};
    case RegionOrigin::Ignored:
        return {RegionWords::tr("Ignored"), RegionWords::tr("Left free, even if the tests use it"), Tone::Muted,
                Qt::BDiagPattern, icon("region-ignored", Tone::Muted)};
    case RegionOrigin::Unprotected: break;
    }
    return {.name = RegionWords::tr("Not protected")};
}

RegionLook lockedLook() {
    return {RegionWords::tr("Locked"), RegionWords::tr("It can be selected and copied, but not changed"), Tone::Muted,
            Qt::SolidPattern, icon("lock", Tone::Muted)};
}

QString protectionSummary(const Element& element) {
    return RegionWords::summary(element);
}

QString protectionReason(const Element& element, RegionsMode mode) {
    return RegionWords::cause(element, mode) + u' ' + RegionWords::effect(element);
}

} // namespace waymark::ui
