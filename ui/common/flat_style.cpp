#include "ui/common/flat_style.h"

#include "ui/common/icons.h"

#include <QApplication>
#include <QPainter>
#include <QStyleOption>

namespace waymark::ui {
namespace {

constexpr int fieldPadding = 3;

void drawRounded(QPainter* painter, const QRect& rect, const QColor& fill, const QColor& outline, qreal radius = 4) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(outline);
    painter->setBrush(fill);
    painter->drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter->restore();
}

bool hasKeyboardFocus(const QStyleOption* option) {
    return option->state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

bool isPrimaryButton(const QStyleOption* option) {
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    return button != nullptr && button->features.testFlag(QStyleOptionButton::DefaultButton) &&
           option->state.testFlag(QStyle::State_Enabled);
}

QColor controlOutline(const QStyleOption* option, bool focused) {
    if (focused) {
        return color(Tone::Accent, option->palette);
    }
    return option->state.testFlag(QStyle::State_Enabled) ? option->palette.color(QPalette::Mid)
                                                         : color(Tone::Line, QApplication::palette());
}

/// `resting`, shaded for being under the pointer or pressed.
QColor touchedFill(const QStyleOption* option, const QColor& resting) {
    const bool pressed = option->state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On);
    const bool hovered = option->state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
    return mix(resting, option->palette.color(QPalette::Text), (pressed ? 0.1F : 0) + (hovered ? 0.07F : 0));
}

void drawChevron(QPainter* painter, const QStyleOption* option, const QRect& area, const QString& direction) {
    const int side = std::min(option->fontMetrics.height() - 2, area.height() + 2);
    icon("chevron-" + direction, Tone::Muted)
        .paint(painter, QStyle::alignedRect(option->direction, Qt::AlignCenter, {side, side}, area), Qt::AlignCenter,
               option->state.testFlag(QStyle::State_Enabled) ? QIcon::Normal : QIcon::Disabled);
}

QRect bottomEdge(const QRect& rect, int thickness = 1) {
    return {rect.left(), rect.bottom() - thickness + 1, rect.width(), thickness};
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle("fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const QPalette& palette = option->palette;
    const QColor accent = color(Tone::Accent, palette);
    switch (element) {
    case PE_PanelButtonCommand:
        if (isPrimaryButton(option)) {
            const QColor fill = touchedFill(option, accent);
            drawRounded(painter, option->rect, fill, hasKeyboardFocus(option) ? palette.color(QPalette::Text) : fill);
        } else {
            drawRounded(painter, option->rect, touchedFill(option, palette.color(QPalette::Button)),
                        controlOutline(option, hasKeyboardFocus(option)));
        }
        return;
    case PE_PanelButtonTool:
        if (option->state.testFlag(State_AutoRaise)) {
            const QColor fill = option->state.testFlag(State_On) ? palette.color(QPalette::Highlight)
                                                                 : touchedFill(option, palette.color(QPalette::Window));
            drawRounded(painter, option->rect, fill, fill);
        } else {
            drawPrimitive(PE_PanelButtonCommand, option, painter, widget);
        }
        return;
    case PE_FrameLineEdit:
        drawRounded(painter, option->rect, Qt::transparent,
                    controlOutline(option, option->state.testFlag(State_HasFocus)), 3);
        return;
    case PE_FrameFocusRect:
        if (option->state.testFlag(State_KeyboardFocusChange)) {
            const bool onSelection = option->state.testFlags(State_Item | State_Selected);
            drawRounded(painter, option->rect, Qt::transparent, onSelection ? wash(accent, palette, 0.55F) : accent, 3);
        }
        return;
    case PE_IndicatorCheckBox:
        if (option->state.testFlags(State_On | State_Enabled)) {
            drawRounded(painter, option->rect, palette.color(QPalette::Highlight), accent, 3);
        } else {
            drawRounded(painter, option->rect, palette.color(QPalette::Base),
                        mix(palette.color(QPalette::Mid), palette.color(QPalette::Text), 0.2F), 3);
        }
        if (option->state.testAnyFlags(State_On | State_NoChange)) {
            icon(option->state.testFlag(State_On) ? "check" : "minus")
                .paint(painter, option->rect.adjusted(1, 1, -1, -1));
        }
        return;
    case PE_IndicatorBranch:
        if (option->state.testFlag(State_Children)) {
            drawChevron(painter, option, option->rect, option->state.testFlag(State_Open) ? "down" : "right");
        }
        return;
    case PE_PanelMenu:
        painter->fillRect(option->rect, palette.button());
        drawRounded(painter, option->rect, Qt::transparent, palette.color(QPalette::Mid), 0);
        return;
    case PE_FrameMenu: return;
    case PE_Frame:
        if (widget != nullptr && widget->inputMethodQuery(Qt::ImEnabled).toBool()) {
            drawPrimitive(PE_FrameLineEdit, option, painter, widget); // A field of several lines.
            return;
        }
        [[fallthrough]];
    case PE_FrameTabWidget: drawRounded(painter, option->rect, Qt::transparent, color(Tone::Line, palette), 0); return;
    case PE_FrameTabBarBase: painter->fillRect(bottomEdge(option->rect), color(Tone::Line, palette)); return;
    case PE_IndicatorToolBarSeparator:
        painter->fillRect(
            alignedRect(option->direction, Qt::AlignCenter, {1, option->fontMetrics.height()}, option->rect),
            palette.color(QPalette::Mid));
        return;
    case PE_PanelStatusBar:
        painter->fillRect(QRect(option->rect.topLeft(), QSize(option->rect.width(), 1)), color(Tone::Line, palette));
        return;
    case PE_FrameStatusBarItem: return;
    default: QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const QPalette& palette = option->palette;
    const QColor line = color(Tone::Line, palette);
    switch (element) {
    case CE_PushButtonLabel:
        if (isPrimaryButton(option)) {
            auto label = *qstyleoption_cast<const QStyleOptionButton*>(option);
            label.palette.setColor(QPalette::ButtonText, palette.color(QPalette::Base));
            QProxyStyle::drawControl(element, &label, painter, widget);
            return;
        }
        break;
    case CE_MenuItem:
        if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
            item != nullptr && item->menuItemType == QStyleOptionMenuItem::Separator && item->text.isEmpty()) {
            painter->fillRect(option->rect.left(), option->rect.center().y(), option->rect.width(), 1,
                              mix(palette.color(QPalette::Button), palette.color(QPalette::Text), 0.15F));
            return;
        }
        break;
    case CE_Splitter: painter->fillRect(option->rect, line); return;
    case CE_ToolBar: return;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(option->rect, palette.base());
        painter->fillRect(bottomEdge(option->rect), line);
        return;
    case CE_HeaderLabel: {
        auto label = *qstyleoption_cast<const QStyleOptionHeader*>(option);
        label.palette.setColor(QPalette::WindowText, color(Tone::Muted, palette));
        label.palette.setColor(QPalette::ButtonText, color(Tone::Muted, palette));
        QProxyStyle::drawControl(element, &label, painter, widget);
        return;
    }
    case CE_TabBarTabShape:
        painter->fillRect(option->rect, touchedFill(option, palette.color(QPalette::Window)));
        if (option->state.testFlag(State_Selected)) {
            painter->fillRect(bottomEdge(option->rect, 2), color(Tone::Accent, palette));
        } else {
            painter->fillRect(bottomEdge(option->rect), line);
        }
        return;
    case CE_ProgressBarGroove: drawRounded(painter, option->rect, line, line, 3); return;
    case CE_ProgressBarContents:
        if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option)) {
            auto accented = *bar;
            accented.palette.setColor(QPalette::Highlight, color(Tone::Accent, palette));
            QProxyStyle::drawControl(element, &accented, painter, widget);
        }
        return;
    default: break;
    }
    QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    const QPalette& palette = option->palette;
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    switch (control) {
    case CC_ScrollBar: {
        const QColor fill = mix(palette.color(QPalette::Base), palette.color(QPalette::Text),
                                option->state.testAnyFlags(State_MouseOver | State_Sunken) ? 0.45F : 0.25F);
        painter->fillRect(option->rect, palette.base());
        drawRounded(painter, part(SC_ScrollBarSlider).adjusted(3, 3, -3, -3), fill, fill, 3);
        return;
    }
    case CC_ComboBox:
        if (const auto* box = qstyleoption_cast<const QStyleOptionComboBox*>(option); box->frame) {
            drawRounded(painter, option->rect,
                        box->editable ? palette.color(QPalette::Base)
                                      : touchedFill(option, palette.color(QPalette::Button)),
                        controlOutline(option, box->editable ? option->state.testFlag(State_HasFocus)
                                                             : hasKeyboardFocus(option)));
        }
        drawChevron(painter, option, part(SC_ComboBoxArrow), "down");
        return;
    case CC_SpinBox: {
        const auto* box = qstyleoption_cast<const QStyleOptionSpinBox*>(option);
        drawRounded(painter, option->rect, palette.color(QPalette::Base),
                    box->frame ? controlOutline(option, option->state.testFlag(State_HasFocus)) : Qt::transparent, 3);
        if (box->buttonSymbols != QAbstractSpinBox::NoButtons) {
            drawChevron(painter, option, part(SC_SpinBoxUp), "up");
            drawChevron(painter, option, part(SC_SpinBoxDown), "down");
        }
        return;
    }
    default: QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control != CC_ScrollBar || bar == nullptr) {
        return QProxyStyle::subControlRect(control, option, part, widget);
    }
    if (part == SC_ScrollBarAddLine || part == SC_ScrollBarSubLine) {
        return {};
    }
    // Fusion lays out a longer bar, whose arrow buttons fall outside the real one.
    const bool horizontal = bar->orientation == Qt::Horizontal;
    const int button = pixelMetric(PM_ScrollBarExtent, option, widget);
    const QPoint shift = horizontal ? QPoint(button, 0) : QPoint(0, button);
    auto longer = *bar;
    longer.rect.adjust(0, 0, 2 * shift.x(), 2 * shift.y());
    return QProxyStyle::subControlRect(control, &longer, part, widget).translated(-shift);
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    const bool isField = element == SE_LineEditContents && frame != nullptr && frame->lineWidth > 0;
    return isField ? rect.adjusted(fieldPadding, 0, -fieldPadding, 0) : rect;
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const {
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const int line = option != nullptr ? option->fontMetrics.height() : 0;
    switch (type) {
    case CT_PushButton: return QSize(size.width() + line, size.height()).expandedTo({0, line * 7 / 4});
    case CT_ComboBox: return size.expandedTo({0, line * 7 / 4});
    case CT_LineEdit: return {size.width() + (2 * fieldPadding), std::max(size.height(), line * 7 / 4)};
    case CT_SpinBox: return {size.width(), line * 7 / 4};
    case CT_MenuItem: return size + QSize(0, line / 5);
    case CT_ItemViewItem:
    case CT_HeaderSection: return size.expandedTo({0, line * 3 / 2});
    case CT_TabBarTab:
        return size.expandedTo({0, widget != nullptr ? spacing(widget) * 9 / 2 : 0}); // As a header strip.
    default: return size;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_SplitterWidth:
    case PM_DockWidgetSeparatorExtent: return 1;
    case PM_ScrollBarExtent: return 12;
    case PM_DefaultFrameWidth: // A text's viewport would cover the round corners of its frame.
        return widget != nullptr && widget->inherits("QPlainTextEdit")
                   ? 2
                   : QProxyStyle::pixelMetric(metric, option, widget);
    case PM_TabBarTabShiftVertical: return 0;
    case PM_ToolBarIconSize: return QProxyStyle::pixelMetric(PM_SmallIconSize, option, widget);
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const {
    switch (hint) {
    case SH_ComboBox_Popup:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText: return 0;
    default: return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const {
    switch (which) {
    case SP_MessageBoxInformation:
    case SP_MessageBoxQuestion: return icon("info", Tone::Accent);
    case SP_MessageBoxWarning: return icon("warning", Tone::Undecided);
    case SP_MessageBoxCritical: return icon("error", Tone::Unmet);
    case SP_LineEditClearButton: return icon("close", Tone::Muted);
    default: return QProxyStyle::standardIcon(which, option, widget);
    }
}

} // namespace waymark::ui
