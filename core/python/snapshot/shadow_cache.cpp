#include "core/python/snapshot/shadow_cache.h"

namespace waymark::python {

Shadow& ShadowCache::findOrAdd(PyObject* object, const TypeFacts& facts) {
    if (Shadow* known = find(object)) {
        return *known;
    }
    if (m_unused.empty()) {
        m_unused.push_back(m_shadows.emplace_back(std::make_unique<Shadow>()).get());
    }
    Shadow& shadow = *m_unused.back();
    m_byAddress.emplace(object, &shadow);
    m_unused.pop_back();
    shadow.object = Ref::borrow(object);
    shadow.facts = &facts;
    rearranged(shadow);
    shadow.firstArrangement = shadow.arrangement;
    addWeight(sizeof shadow);
    return shadow;
}

void ShadowCache::announceChange(Shadow& shadow) {
    for (Shadow* changed = &shadow;;) {
        changed->outermost = noValue;
        ++changed->notices;
        if (changed->link != Shadow::unlinked) {
            relink(*changed);
        }
        for (const auto [subscriber, item, arrangement] : changed->subscriptions) {
            if (!subscriber->object || arrangement < subscriber->firstArrangement) {
                continue; // From a container that is gone.
            }
            if (item == Subscription::everyItem || arrangement != subscriber->arrangement) {
                subscriber->epoch = Shadow::stale;
            } else if (item < subscriber->items.size() && subscriber->items[item].shadow == changed) {
                subscriber->dirty.push_back(item);
            } else {
                continue;
            }
            m_pending.push_back(subscriber);
        }
        changed->subscriptions.clear();
        if (m_pending.empty()) {
            return;
        }
        changed = m_pending.back();
        m_pending.pop_back();
    }
}

Shadow* ShadowCache::nextToRelink() {
    while (!m_toRelink.empty()) {
        Shadow* shadow = m_toRelink.back();
        m_toRelink.pop_back();
        if (shadow->link != Shadow::unlinked) {
            return shadow;
        }
    }
    return nullptr;
}

void ShadowCache::release(Shadow& shadow) {
    m_byAddress.erase(shadow.object.get());
    m_unused.push_back(&shadow);
    std::destroy_at(&shadow);
    std::construct_at(&shadow);
}

void ShadowCache::sweep() {
    std::vector<Shadow*> suspects;
    suspects.reserve(m_shadows.size());
    for (const auto& shadow : m_shadows) {
        suspects.push_back(shadow.get());
    }
    while (!suspects.empty()) {
        Shadow& shadow = *suspects.back();
        suspects.pop_back();
        if (shadow.object && Py_REFCNT(shadow.object.get()) == 1) {
            for (const Item& item : shadow.items) {
                if (item.shadow != nullptr) {
                    suspects.push_back(item.shadow);
                }
            }
            release(shadow);
        }
    }
    m_weight = 0;
    for (const auto& shadow : m_shadows) {
        m_weight += (shadow->object ? sizeof(Shadow) : 0) + shadow->items.size() * sizeof(Item) + shadow->bytes;
    }
    // The unused shadows count too, since each sweep passes over them.
    m_sweepAt = firstSweepAt + 2 * m_weight + m_unused.size() * sizeof(Shadow) / 2;
}

void ShadowCache::clear() {
    m_byAddress.clear();
    m_unused.clear();
    m_pending.clear();
    m_toRelink.clear();
    m_latest = nullptr;
    m_weight = 0;
    m_sweepAt = firstSweepAt;
    m_shadows.clear();
}

} // namespace waymark::python
