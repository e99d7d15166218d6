#include "ui/builder/kind_looks.h"

#include "ui/common/icons.h"
#include "ui/common/text.h"

#include <QCoreApplication>

namespace waymark::ui {
namespace {

/// In the order of annotationKinds().
constexpr std::array kindHints{
    QT_TRANSLATE_NOOP("Kinds", "Met when the code has this value in hand at some point"),
    QT_TRANSLATE_NOOP("Kinds", "Met when one of the student’s functions returns this value"),
    QT_TRANSLATE_NOOP("Kinds", "Met when one object has all of these attributes"),
    QT_TRANSLATE_NOOP("Kinds", "Met when the code makes this call"),
    QT_TRANSLATE_NOOP("Kinds", "Met when the code never makes this call"),
    QT_TRANSLATE_NOOP("Kinds", "Met when the code imports this module"),
    QT_TRANSLATE_NOOP("Kinds", "Met when the code never imports this module"),
    QT_TRANSLATE_NOOP("Kinds", "Met when the code never has a value of this type"),
    QT_TRANSLATE_NOOP("Kinds", "Met when a function’s steps grow with its input as they should"),
    QT_TRANSLATE_NOOP("Kinds", "Met when everything inside is met, each before the next"),
    QT_TRANSLATE_NOOP("Kinds", "Met when everything inside is met, in any order"),
    QT_TRANSLATE_NOOP("Kinds", "Met when at least one thing inside is met"),
    QT_TRANSLATE_NOOP("Kinds", "Met when one thing inside is met, and no other"),
    QT_TRANSLATE_NOOP("Kinds", "Met when what is inside is not"),
    QT_TRANSLATE_NOOP("Kinds", "PyBryt’s group: like All of or, if ordered, like In order"),
};
static_assert(kindHints.size() == std::variant_size_v<AnnotationKind>);

} // namespace

QString titleOf(const KindInfo& kind) {
    return QCoreApplication::translate("Kinds", std::string(kind.title).c_str());
}

QString hintOf(const KindInfo& kind) {
    return QCoreApplication::translate("Kinds", kindHints.at(&kind - annotationKinds().data()));
}

QIcon iconOf(const KindInfo& kind) {
    return icon("kind-" + toQString(kind.key), kind.arity == Arity::Leaf ? Tone::Muted : Tone::Accent);
}

} // namespace waymark::ui
