#include "ui/common/text_change.h"

#include <algorithm>

namespace waymark::ui {

TextChange TextChange::between(QStringView before, QStringView after) {
    const qsizetype head =
        std::mismatch(before.utf16(), before.utf16() + before.size(), after.utf16(), after.utf16() + after.size())
            .first -
        before.utf16();
    const qsizetype tail =
        std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
        before.rbegin();
    return {head, before.size() - head - tail, after.size() - head - tail};
}

} // namespace waymark::ui
