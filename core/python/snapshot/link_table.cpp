#include "core/python/snapshot/link_table.h"

namespace waymark::python {

void LinkTable::noteRereading(const Shadow& shadow) {
    if (shadow.facts->layout == Layout::Object && !isOpen()) {
        m_classes.insert(shadow.facts);
        ++m_rereadings;
    }
}

void LinkTable::open() {
    m_entries = m_store.fromValues(Kind::Sequence, noValue, {});
}

void LinkTable::close() {
    m_entries = noValue;
    m_classes.clear();
    m_rereadings = 0;
}

ValueId LinkTable::linkTo(Shadow& shadow) {
    if (shadow.link == Shadow::unlinked) {
        shadow.link = m_store.node(m_entries).size;
        m_entries = m_store.spliced(m_entries, shadow.link, 0, std::array{m_store.none(noValue)});
    }
    return m_store.cycle(shadow.link);
}

void LinkTable::update(const Shadow& shadow) {
    if (shadow.link != Shadow::unlinked && m_store[m_entries][shadow.link].id() != shadow.contents) {
        m_entries = m_store.spliced(m_entries, shadow.link, 1, std::array{shadow.contents});
    }
}

ValueId LinkTable::outermost(ValueId contents) {
    const bool hasLinks = isOpen() && m_store.node(contents).cyclic != 0;
    return hasLinks ? m_store.fromValues(Kind::Linked, noValue, std::array{contents, m_entries}) : contents;
}

} // namespace waymark::python
