#include "ui/template/element_outline.h"

#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/template/region_looks.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace waymark::ui {
namespace {

enum OutlineColumn : std::uint8_t { ElementColumn, ProtectionColumn };

bool looksTheSame(const Element& a, const Element& b) {
    const auto shown = [](const Element& each) {
        return std::tie(each.name, each.kind, each.parameters, each.parent, each.origin, each.options,
                        each.isInLockedBody);
    };
    return shown(a) == shown(b) && a.body.has_value() == b.body.has_value();
}

/// Works out what it shows only when it is in view, as a template may have thousands.
class ElementItem : public QTreeWidgetItem {
public:
    explicit ElementItem(Element element) : m_element(std::move(element)) {}

    [[nodiscard]] QVariant data(int column, int role) const override {
        const bool isName = column == ElementColumn;
        switch (role) {
        case Qt::DisplayRole: return isName ? m_element.label() : protectionSummary(m_element);
        case Qt::ToolTipRole:
        case Qt::AccessibleDescriptionRole: {
            const QString words = m_element.label() + u'\n' + regionLook(m_element.origin).name;
            return role == Qt::ToolTipRole ? plainToolTip(words) : words;
        }
        case Qt::DecorationRole: return isName ? mark() : QVariant();
        case Qt::ForegroundRole: return isName ? QVariant() : color(Tone::Muted, treeWidget()->palette());
        case Qt::TextAlignmentRole: return isName ? QVariant() : (Qt::AlignRight | Qt::AlignVCenter).toInt();
        case Qt::FontRole: {
            QFont font = treeWidget()->font();
            font.setBold(isName && (m_element.kind == ElementKind::Type || m_element.kind == ElementKind::Record));
            return font;
        }
        default: return {};
        }
    }

private:
    [[nodiscard]] QVariant mark() const {
        return m_element.origin == RegionOrigin::Unprotected ? ui::icon("minus", Tone::Line)
                                                             : regionLook(m_element.origin).mark;
    }

    Element m_element;
};

} // namespace

ElementOutline::ElementOutline(QWidget* parent) : QTreeWidget(parent) {
    setAccessibleName(tr("Elements of the template"));
    setFrameShape(NoFrame);
    setColumnCount(2);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setExpandsOnDoubleClick(false);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(ElementColumn, QHeaderView::Stretch);
    header()->setSectionResizeMode(ProtectionColumn, QHeaderView::ResizeToContents);
    header()->setResizeContentsPrecision(100);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* row) {
        if (!m_isFollowing && row != nullptr) {
            Q_EMIT picked(m_rows.indexOf(row));
        }
    });
}

void ElementOutline::setElements(const QList<Element>& elements) {
    if (std::ranges::equal(elements, m_elements, looksTheSame)) {
        return;
    }
    const QScopedValueRollback following(m_isFollowing, true);
    const int scrolled = verticalScrollBar()->value();
    QStringList folded;
    for (qsizetype index = 0; index < m_rows.size(); ++index) {
        if (m_rows[index]->childCount() > 0 && !m_rows[index]->isExpanded()) {
            folded.append(m_elements.at(index).name);
        }
    }
    clear();
    m_rows.clear();
    m_elements = elements;

    QList<QTreeWidgetItem*> outermost;
    for (const Element& element : elements) {
        m_rows.append(new ElementItem(element));
        if (element.parent < 0) {
            outermost.append(m_rows.last());
        } else {
            m_rows.at(element.parent)->addChild(m_rows.last());
        }
    }
    addTopLevelItems(outermost);
    for (qsizetype index = 0; index < m_rows.size(); ++index) {
        if (m_rows[index]->childCount() > 0) {
            m_rows[index]->setExpanded(!folded.contains(elements[index].name));
        }
    }
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void ElementOutline::setCurrentElement(qsizetype element) {
    const QScopedValueRollback following(m_isFollowing, true);
    if (currentItem() != m_rows.value(element)) {
        setCurrentItem(m_rows.value(element));
    }
}

} // namespace waymark::ui
