#include "core/footprint/footprint_file.h"
#include "core/footprint/journal_reader.h"
#include "core/footprint/journal_writer.h"
#include "tests/support/errors.h"
#include "tests/support/footprint_builder.h"
#include "tests/support/temporary_folder.h"

#include <QTest>

#include <random>

using namespace waymark;

namespace {

Footprint footprintWithEverything() {
    const Site inSort{ObservationKind::Assigned, 0, 2, 4, 2, 9, "sort", "items", 1, 3, ""};
    test::FootprintBuilder builder;
    builder.test("test_a").observe("[1, 2.5, 'é', {'k': (None, True)}]", inSort).call("sorted", "sort");
    builder.observe("array([[1, 2], [3, 4]], dtype='uint8')").observe("Node(next=cycle(0))").imported("os.path");
    builder.test("test_b", Outcome::Timeout).observe("123456789012345678901234567890").observe("Fraction(1, 3)");
    Footprint footprint = builder.take();
    footprint.files = {{"sort.py", "def sort(items):\n    items = []\n"}};
    footprint.tests[1].message = "Stopped after 10 s";
    for (const Call& call : {Call{0, 0, 4, 0, 0}, Call{0, 1, 1, 1, 0}, Call{0, 1, 6, 0, 1}, Call{0, 4, 7, 0, 0, 1}}) {
        footprint.calls.append(call);
    }
    footprint.gaps = {{6, 1}};
    footprint.output = {{0, 0, false, "a"}, {0, 0, false, "b\n"}, {7, 1, true, "late"}};
    footprint.failures = {{7, 1, Status::Timeout, "Stopped after 10 s", "trace", "sort.py", 2}};
    footprint.status = Status::Timeout;
    return footprint;
}

void compareFootprints(const Footprint& actual, const Footprint& expected) {
    QCOMPARE(actual.stepCount(), expected.stepCount());
    for (Step step = 0; step < expected.stepCount(); ++step) {
        QCOMPARE(display(actual.valueAt(step)), display(expected.valueAt(step)));
        QVERIFY(actual.siteAt(step) == expected.siteAt(step));
    }
    QVERIFY(actual.files == expected.files);
    QVERIFY(actual.timestamps == expected.timestamps);
    QVERIFY(std::ranges::equal(actual.calls, expected.calls));
    QVERIFY(actual.tests == expected.tests);
    QVERIFY(actual.phases == expected.phases);
    QVERIFY(actual.gaps == expected.gaps);
    QVERIFY(actual.output == expected.output);
    QVERIFY(actual.failures == expected.failures);
    QVERIFY(actual.violations == expected.violations);
    QCOMPARE(actual.status, expected.status);
}

class MemoryJournal final : public JournalWriter {
public:
    explicit MemoryJournal(std::span<char> buffer) : JournalWriter(buffer), m_start(buffer.data()) {}
    std::string bytes() { return m_drained + std::string(m_start, used()); }

private:
    void drain() override { m_drained = bytes(); }

    const char* m_start;
    std::string m_drained;
};

std::string sampleJournal() {
    const Footprint footprint = footprintWithEverything();
    std::array<char, 20> buffer{};
    MemoryJournal journal(buffer);
    journal.file(footprint.files[0]);
    journal.test(footprint.tests[0]);
    journal.phase(0);
    for (const Site& site : footprint.sites) {
        journal.site(site);
    }
    journal.enter(0, noCall);
    journal.values(footprint.values, footprint.values.size());
    for (const Observation observation : footprint.observations) {
        journal.observation(observation);
    }
    journal.output(0, false, "hello");
    return journal.bytes();
}

} // namespace

class FootprintFileTest : public QObject {
    Q_OBJECT

    test::TemporaryFolder m_folder;
    std::filesystem::path m_path = m_folder.path("run.footprint").toStdString();

    QString errorOnLoading(const QByteArray& contents) {
        m_folder.write("run.footprint", contents);
        return test::errorFrom([this] { std::ignore = loadFootprint(m_path); });
    }

private Q_SLOTS:
    void everythingSurvivesSaving() {
        Footprint footprint = footprintWithEverything();
        footprint.violations = {{"Shelf.java", "Shelf.put", 7, "It was changed."}};
        saveFootprint(footprint, m_path);
        QVERIFY(isFootprintFile(m_path));
        compareFootprints(loadFootprint(m_path), footprint);
    }

    void formatVersionOneStillOpens() {
        compareFootprints(loadFootprint(QFINDTESTDATA("version1.footprint").toStdString()), footprintWithEverything());
    }

    void timestampsSurviveSaving() {
        Footprint footprint = test::footprintOf({"1", "2", "3"});
        footprint.timestamps = {-5, 7, 7};
        saveFootprint(footprint, m_path);
        compareFootprints(loadFootprint(m_path), footprint);
    }

    void aFileCutShortGivesItsBeginningAndSaysSo() {
        test::FootprintBuilder builder;
        builder.test("test_short").test("test_long");
        for (int number = 0; number < 50'000; ++number) {
            builder.observe(builder.footprint().values.integer(noValue, number));
        }
        saveFootprint(builder.take(), m_path);
        std::filesystem::resize_file(m_path, std::filesystem::file_size(m_path) / 2);
        const Footprint footprint = loadFootprint(m_path);
        QVERIFY(footprint.stepCount() > 10'000 && footprint.stepCount() < 50'000);
        QCOMPARE(footprint.valueAt(footprint.stepCount() - 1).integer(), footprint.stepCount() - 1);
        QCOMPARE(footprint.status, Status::Limit);
        QCOMPARE(footprint.failures.at(0).message, "The footprint's file was cut short");
        QCOMPARE(footprint.tests.at(0).outcome, Outcome::Passed);
        QCOMPARE(footprint.tests.at(1).outcome, Outcome::NotRun);
    }

    void otherFilesAreRefusedWithTheCause() {
        saveFootprint(footprintWithEverything(), m_path);
        const QByteArray sound = m_folder.read("run.footprint");
        QVERIFY(errorOnLoading("print(1)\n").contains("run.footprint: is not a footprint"));
        QVERIFY(
            errorOnLoading(QByteArray(sound).replace(sound.indexOf('\n') + 1, 1, "\x09")).contains("newer Waymark"));
        QVERIFY(errorOnLoading(QByteArray(sound).replace(sound.size() / 2, 2, "!?")).contains("is damaged"));
    }

    void aFilePastTheLimitIsRefusedBeforeItIsUnpacked() {
        saveFootprint(Footprint(), m_path);
        const QByteArray heading = m_folder.read("run.footprint").first(23);
        // Each is 256 KiB of zeros, which no journal can start with.
        const QByteArray frame = QByteArray::fromHex("28b52ffd a0 00000400 02001000 03001000");
        QVERIFY(errorOnLoading(heading + frame.repeated(16'384)).contains("an observation has no value"));
        QVERIFY(errorOnLoading(heading + frame.repeated(16'385)).contains("past the limit of 4 GiB"));
        const QByteArray understated = QByteArray::fromHex("28b52ffd a0 00000400 02001000 02001000 03001000");
        QVERIFY(errorOnLoading(heading + understated).contains("is damaged (Destination buffer is too small"));
    }

    void aFailedSaveNamesTheCause() {
        QVERIFY_THROWS_EXCEPTION(Error, saveFootprint(Footprint(), m_path / "below a file"));
    }

    void aJournalReadsTheSameHoweverItArrives() {
        const std::string bytes = sampleJournal();
        const auto readIn = [&](std::size_t portion) {
            Footprint footprint;
            JournalReader reader(footprint);
            for (std::size_t start = 0; start < bytes.size(); start += portion) {
                reader.read(std::string_view(bytes).substr(start, portion));
            }
            reader.close();
            return footprint;
        };
        QCOMPARE(readIn(bytes.size()).stepCount(), 7U);
        for (const std::size_t portion : {1, 3, 8, 13, 100}) {
            compareFootprints(readIn(portion), readIn(bytes.size()));
        }
    }

    void aSecondJournalContinuesTheFootprint() {
        Footprint footprint;
        for (int run = 0; run < 2; ++run) {
            JournalReader reader(footprint);
            reader.read(sampleJournal());
            reader.close();
        }
        QCOMPARE(footprint.files.size(), 1U);
        QCOMPARE(footprint.tests.size(), 1U);
        QCOMPARE(footprint.calls[1].begin, 7U);
        QCOMPARE(display(footprint.valueAt(7)), "[1, 2.5, 'é', {'k': (None, True)}]");
    }

    void aTamperedJournalLeavesASoundFootprint() {
        std::mt19937 random(3);
        const std::string sound = sampleJournal();
        int refused = 0;
        for (int trial = 0; trial < 20'000; ++trial) {
            std::string bytes = sound;
            for (int flip = 0; flip <= trial % 3; ++flip) {
                bytes[random() % bytes.size()] = static_cast<char>(random() % (trial % 2 == 0 ? 24 : 256));
            }
            Footprint footprint;
            JournalReader reader(footprint);
            try {
                reader.read(bytes);
            } catch (const Error&) {
                ++refused;
            }
            reader.close();
            for (Step step = 0; step < footprint.stepCount(); ++step) {
                QVERIFY(footprint.observations[step].site < footprint.sites.size());
                QVERIFY(display(footprint.valueAt(step), 40).size() <= 160);
            }
        }
        QVERIFY(refused > 5000);
    }
};

QTEST_APPLESS_MAIN(FootprintFileTest)
#include "footprint_file_test.moc"
