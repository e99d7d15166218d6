#include "core/error.h"
#include "core/value/change_detector.h"
#include "core/value/value_store.h"

#include <QTest>

#include <numeric>
#include <random>

using namespace waymark;

namespace {

std::vector<ValueId> elementIds(Value container) {
    std::vector<ValueId> ids;
    for (const Value element : container) {
        ids.push_back(element.id());
    }
    return ids;
}

std::vector<ValueId> integerIds(ValueStore& store, int count) {
    std::vector<ValueId> ids(count);
    for (int value = 0; ValueId & id : ids) {
        id = store.integer(noValue, value++);
    }
    return ids;
}

/// Copies every node as a journal would, which checks it.
void adoptAllOf(const ValueStore& store) {
    ValueStore copy;
    for (ValueId id = 0; id < store.size(); ++id) {
        copy.adopt(store.node(id), store.node(id).payload().data(), 0);
    }
}

} // namespace

class ValueStoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void equalValuesShareAnId() {
        ValueStore store;
        const auto elements = integerIds(store, 1000);
        const ValueId list = store.fromValues(Kind::Sequence, store.name("list"), elements);
        const std::size_t size = store.size();
        QCOMPARE(store.fromValues(Kind::Sequence, store.name("list"), elements), list);
        QCOMPARE(store.size(), size);
        QVERIFY(store.fromValues(Kind::Sequence, store.name("tuple"), elements) != list);
        QVERIFY(store.real(noValue, 1) != store.integer(noValue, 1));
    }

    void splicingAgreesWithAVectorAndLeavesOlderStatesAlone() {
        std::mt19937 random(1);
        ValueStore store;
        const auto pool = integerIds(store, 700);
        std::vector<std::pair<ValueId, std::vector<ValueId>>> states{
            {store.fromValues(Kind::Sequence, noValue, {}), {}}};
        for (int edit = 0; edit < 1500; ++edit) {
            auto [id, model] = states.back();
            const std::size_t reach = random() % 8 == 0 ? 600 : 3;
            const std::size_t position = random() % (model.size() + 1);
            const std::size_t removed = std::min(random() % reach, model.size() - position);
            const auto inserted = std::span(pool).subspan(random() % 100, random() % reach);
            const auto at = model.begin() + static_cast<std::ptrdiff_t>(position);
            model.insert(model.erase(at, at + static_cast<std::ptrdiff_t>(removed)), inserted.begin(), inserted.end());
            states.emplace_back(store.spliced(id, position, removed, inserted), model);
        }
        for (const auto& [id, model] : states) {
            QCOMPARE(elementIds(store[id]), model);
            QVERIFY(model.empty() || store[id][model.size() / 3].id() == model[model.size() / 3]);
        }
        adoptAllOf(store);
    }

    void replacingSeveralElementsSharesTheirPaths() {
        ValueStore store;
        auto model = integerIds(store, 4096);
        const ValueId before = store.fromValues(Kind::Sequence, noValue, model);
        const std::size_t nodes = store.size();
        const std::array<ValueStore::Replacement, 4> replacements{
            {{0, model[9]}, {3, model[8]}, {40, model[7]}, {4095, model[6]}}};
        for (const auto [position, element] : replacements) {
            model[position] = element;
        }
        QCOMPARE(elementIds(store[store.replaced(before, replacements)]), model);
        QCOMPARE(store.size() - nodes, 6U); // Three leaves, their two parents and the root.
    }

    void anEditKeepsTrackOfOpaqueElements() {
        ValueStore store;
        const std::array opaque{store.opaque(noValue)};
        const auto plain = integerIds(store, 1000);
        const ValueId list = store.fromValues(Kind::Sequence, noValue, plain);
        for (const std::size_t position : {0, 500, 999}) {
            for (const std::size_t removed : {0, 1}) {
                const ValueId with = store.spliced(list, position, removed, opaque);
                QVERIFY(store.node(with).opaque);
                QVERIFY(!store.node(store.spliced(with, position, 1, std::span(plain).first(removed))).opaque);
            }
        }
    }

    /// Each entry of a growing table is its number, a count of its edits, and links to up to two entries.
    void aLinkedValueChangesOnlyWithWhatItLeadsTo() {
        std::mt19937 random(4);
        ValueStore store;
        ChangeDetector detector(store);
        const auto entryFor = [&](std::size_t number, int edit) {
            std::vector parts{store.integer(noValue, std::int64_t(number)), store.integer(noValue, edit)};
            for (auto links = random() % 5 / 2; links > 0; --links) {
                parts.push_back(store.cycle(random() % (number + 1)));
            }
            return store.fromValues(Kind::Sequence, noValue, parts);
        };
        std::vector tables{store.fromValues(Kind::Sequence, noValue, std::array{entryFor(0, 0)})};
        std::array<int, 2> answers{};
        for (int edit = 1; edit < 4000; ++edit) {
            const std::size_t size = store[tables.back()].size();
            const std::size_t place = std::min<std::size_t>(random() % (size + size / 6 + 1), size);
            tables.push_back(store.spliced(tables.back(), place, place < size, std::array{entryFor(place, edit)}));
            const Value older = store[tables[tables.size() - 1 - random() % std::min<std::size_t>(tables.size(), 150)]];
            const Value newer = store[tables.back()];
            std::vector reached{static_cast<std::uint32_t>(random() % older.size())};
            const auto rootIn = [&](Value table) {
                return store.fromValues(Kind::Linked, noValue, std::array{table[reached[0]].id(), table.id()});
            };
            bool hasChanged = false;
            for (std::size_t next = 0; next < reached.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
                hasChanged = hasChanged || older[reached[next]] != newer[reached[next]];
                for (const Value part : older[reached[next]]) {
                    if (part.kind() == Kind::Cycle && std::ranges::count(reached, part.cycleNumber()) == 0) {
                        reached.push_back(part.cycleNumber());
                    }
                }
            }
            QCOMPARE(detector.compare(edit, rootIn(older), rootIn(newer)).hasChanged, hasChanged);
            ++answers.at(hasChanged);
        }
        QVERIFY(answers[0] > 500 && answers[1] > 500);
    }

    void aLongArrayIsStoredOnce() {
        std::mt19937 random(3);
        std::string bytes(80'000, '\0');
        std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
        ValueStore store;
        const ValueId first = store.packed(ElementType::Float64, bytes);
        QCOMPARE(store.packed(ElementType::Float64, bytes), first);
        ++bytes[1000];
        QCOMPARE(store[store.packed(ElementType::Float64, bytes)].bytes(), bytes);
    }

    void splicingTextAgreesWithAString() {
        std::mt19937 random(2);
        ValueStore store;
        std::string model;
        ValueId id = store.fromBytes(Kind::Text, noValue, model);
        for (int edit = 0; edit < 1000; ++edit) {
            const std::size_t position = random() % (model.size() + 1);
            const std::size_t removed = std::min<std::size_t>(random() % 600, model.size() - position);
            const std::string inserted(random() % 700, static_cast<char>('a' + edit % 26));
            id = store.spliced(id, position, removed, inserted);
            QCOMPARE(store[id].bytes(), model.replace(position, removed, inserted));
        }
        adoptAllOf(store);
    }

    void anArrayThatIsReadAgainKeepsWhatHasNotChanged() {
        ValueStore store;
        std::string bytes(80'000, '\0');
        const ValueId before = store.packed(ElementType::Float64, bytes);
        const std::string changed(1000, 'x');
        const ValueId after = store.spliced(before, 4000, changed.size(), changed);
        QCOMPARE(store.overwritten(after, bytes.replace(4000, changed.size(), changed)), after);
        const std::size_t nodes = store.size();
        QCOMPARE(store[store.overwritten(before, bytes)].bytes(), bytes);
        QCOMPARE(store.size() - nodes, 9U); // Five pieces, and the paths to them.
        QCOMPARE(store.packed(ElementType::Float64, bytes), store.packed(ElementType::Float64, bytes));
    }

    void anEditCostsAPathWhereverAListGrows_data() {
        QTest::addColumn<double>("where");
        QTest::newRow("front") << 0.0;
        QTest::newRow("middle") << 0.5;
        QTest::newRow("back") << 1.0;
    }

    void anEditCostsAPathWhereverAListGrows() {
        QFETCH(double, where);
        ValueStore store;
        const auto one = integerIds(store, 1);
        ValueId id = store.fromValues(Kind::Sequence, noValue, {});
        constexpr std::size_t count = 20'000;
        for (std::size_t size = 0; size < count; ++size) {
            id = store.spliced(id, static_cast<std::size_t>(where * static_cast<double>(size)), 0, one);
        }
        QCOMPARE(store[id].size(), count);
        QVERIFY(store.size() < 6 * count);
    }

    void malformedNodesAreRefused_data() {
        QTest::addColumn<QByteArray>("node");
        const auto row = [](const char* name, Node header, std::vector<std::uint32_t> payload = {}) {
            header.words = static_cast<std::uint8_t>(payload.size());
            QTest::newRow(name) << QByteArray(reinterpret_cast<const char*>(&header), sizeof header)
                                       .append(reinterpret_cast<const char*>(payload.data()), std::ssize(payload) * 4);
        };
        row("unknown kind", {.kind = Kind{200}});
        row("short integer", {.kind = Kind::Integer}, {1});
        row("type that is no name", {.kind = Kind::None, .type = 0});
        row("text longer than its words", {.kind = Kind::Text, .size = 9}, {0});
        row("half an element", {.kind = Kind::Packed, .detail = 4, .size = 4}, {0});
        row("contains itself", {.kind = Kind::Sequence, .size = 1}, {2});
        row("wrong size", {.kind = Kind::Sequence, .size = 2}, {0});
        row("too many elements", {.kind = Kind::Sequence, .size = 17}, std::vector<std::uint32_t>(17));
        row("piece of another kind", {.kind = Kind::Set, .height = 1, .size = 1}, {1});
        row("pieces that do not add up", {.kind = Kind::Sequence, .height = 1, .size = 5}, {1});
        row("dict of integers", {.kind = Kind::Dict, .size = 1}, {0});
        row("array without cells", {.kind = Kind::Array, .size = 1}, {1});
    }

    void malformedNodesAreRefused() {
        QFETCH(QByteArray, node);
        ValueStore store;
        store.fromValues(Kind::Sequence, noValue, integerIds(store, 1));
        const auto* header = reinterpret_cast<const Node*>(node.constData());
        QVERIFY_THROWS_EXCEPTION(Error, store.adopt(*header, header + 1, 0));
        QCOMPARE(store.size(), 2U);
    }
};

QTEST_APPLESS_MAIN(ValueStoreTest)
#include "value_store_test.moc"
