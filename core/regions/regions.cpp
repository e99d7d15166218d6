#include "core/regions/regions.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark {

QString Element::label() const {
    const QString simple = kind == ElementKind::Constructor ? name.section(u'.', -2, -2) : name.section(u'.', -1);
    const bool isCalled = kind == ElementKind::Method || kind == ElementKind::Constructor;
    return isCalled ? u"%1(%2)"_s.arg(simple, parameters.join(u", "_s)) : simple;
}

qsizetype TemplateRegions::elementAt(qsizetype position) const {
    qsizetype found = -1;
    for (qsizetype index = 0; index < elements.size() && elements[index].range.start <= position; ++index) {
        const Element& element = elements[index];
        const bool isLaterField = found >= 0 && elements[found].range == element.range;
        if (element.range.contains(position) && (!isLaterField || element.nameRange.start <= position)) {
            found = index;
        }
    }
    return found;
}

const TemplateRegions* Regions::file(const QString& path) const {
    const auto found = std::ranges::find(files, path, &TemplateRegions::path);
    return found == files.end() ? nullptr : &*found;
}

QString elementKindName(ElementKind kind) {
    constexpr std::array names{"type", "record", "method", "constructor", "field"};
    return QString::fromLatin1(names.at(static_cast<std::size_t>(kind)));
}

QString regionOriginName(RegionOrigin origin) {
    constexpr std::array names{"unprotected", "manual", "auto", "ignored"};
    return QString::fromLatin1(names.at(static_cast<std::size_t>(origin)));
}

QString annotationName(ElementKind kind) {
    constexpr std::array names{"ProtectedType", "ProtectedRecord", "ProtectedMethod", "ProtectedMethod",
                               "ProtectedField"};
    return QString::fromLatin1(names.at(static_cast<std::size_t>(kind)));
}

} // namespace waymark
