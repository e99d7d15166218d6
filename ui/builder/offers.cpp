#include "ui/builder/offers.h"

#include "core/authoring/sites.h"
#include "ui/common/text.h"
#include "ui/document/runs.h"

#include <QCoreApplication>

namespace waymark::ui {
namespace {

void dropOrigins(Annotation& annotation) {
    annotation.origin.reset();
    std::ranges::for_each(annotation.children, dropOrigins);
}

/// As Origin::submission names it. A run from outside the task cannot be found again, so it has no such name.
std::optional<std::string> submissionOf(const SharedRun& run, const Runs& runs) {
    for (const Runs::Submission& submission : runs.submissions()) {
        if (runs.run(submission.key) == run && submission.kind != Runs::Submission::Kind::Other) {
            return submission.kind == Runs::Submission::Kind::Solution ? std::string() : submission.key.toStdString();
        }
    }
    return std::nullopt;
}

/// Gathers the offers for each alternative of Subject::what.
class OfferList {
    Q_DECLARE_TR_FUNCTIONS(OfferList)

public:
    OfferList(SharedRun run, std::optional<std::string> submission, std::optional<Step> playhead)
        : m_run(std::move(run)), m_footprint(m_run->footprint()), m_submission(std::move(submission)),
          m_playhead(playhead) {}

    std::vector<Offer> take() { return std::move(m_offers); }

    void operator()(std::monostate /*nothing*/) {}

    void operator()(const PointedValue& pointed) {
        const Site& site = m_footprint.siteAt(pointed.step);
        if (site.kind == ObservationKind::Called) {
            addCall(pointed.step);
        } else if (isValueKind(site.kind)) {
            const QString value = toQString(display(pointed.value, labelLength));
            addPair(tr("Require %1").arg(value), tr("Forbid %1").arg(value), [pointed](Pointer& pointer) {
                return pointed.path.isEmpty() ? pointed.step : pointer.stepOfPart(pointed.step, pointed.value);
            });
            m_playhead = pointed.step;
            const bool isSet = site.kind == ObservationKind::Assigned || site.kind == ObservationKind::Changed;
            if (site.kind != ObservationKind::Input && pointed.path.isEmpty()) {
                addStates({isSet ? Origin::Pointing::States : Origin::Pointing::Expression, pointed.step});
            }
        }
    }

    void operator()(const PointedCall& pointed) {
        const QString name = toQString(m_footprint.sites[m_footprint.calls[pointed.call].site].function);
        addPair(tr("Require calling %1").arg(name), tr("Forbid calling %1").arg(name),
                [pointed](Pointer& pointer) { return pointer.stepOfCall(pointed.call); });
    }

    void operator()(const PointedLane& pointed) { addStates(sourceOf(m_run->lanes()[pointed.lane])); }

    void operator()(const PointedRange& pointed) {
        const auto addLane = [&](const Lane& lane, Offer::Role role) {
            const StateSource source = sourceOf(lane);
            add(role, tr("Require the selected states of %1 in order").arg(nameOf(source)),
                [source, steps = pointed.steps](Pointer& pointer) { return pointer.requireStates(source, steps); });
        };
        if (pointed.lane) {
            addLane(m_run->lanes()[*pointed.lane], Offer::Role::Require);
            return;
        }
        for (const Lane& lane : m_run->lanes().all()) {
            if (lane.role != Lane::Role::Results && lane.stepsIn(pointed.steps).size() > 1 &&
                m_offers.size() < maxLanes) {
                addLane(lane, Offer::Role::Require);
            }
        }
    }

    void operator()(const PointedLine& pointed) {
        const LineSources sources = sourcesOnLine(m_footprint, pointed.file, pointed.line);
        for (const StateSource& source : sources.states) {
            if (&source == &sources.states.front()) {
                addStates(source);
            } else {
                addEveryTest(source,
                             source.pointing == Origin::Pointing::Passes ? Offer::Role::Further : Offer::Role::Require);
            }
        }
        for (const Step step : sources.calls) {
            addCall(step);
        }
    }

private:
    static constexpr std::size_t labelLength = 32;
    static constexpr std::size_t maxLanes = 12;

    static StateSource sourceOf(const Lane& lane) { return {Origin::Pointing::States, lane.steps.front()}; }

    void add(Offer::Role role, const QString& text, std::function<Proposal(Pointer&)> point) {
        // A line may make one call twice.
        if (std::ranges::count(m_offers, text, &Offer::text) > 0) {
            return;
        }
        m_offers.push_back({role, text, [run = m_run, submission = m_submission, point = std::move(point)] {
                                Pointer pointer(run->index(), run->lanes(), submission.value_or(""));
                                Proposal proposal = point(pointer);
                                if (!submission) {
                                    dropOrigins(proposal.annotation);
                                }
                                return proposal;
                            }});
    }

    void addPair(const QString& require, const QString& forbid, const std::function<Step(Pointer&)>& stepOf) {
        add(Offer::Role::Require, require, [stepOf](Pointer& pointer) { return pointer.require(stepOf(pointer)); });
        add(Offer::Role::Forbid, forbid, [stepOf](Pointer& pointer) { return pointer.forbid(stepOf(pointer)); });
    }

    void addCall(Step step) {
        const QString name = toQString(m_footprint.valueAt(step).bytes());
        addPair(tr("Require calling %1").arg(name), tr("Forbid calling %1").arg(name),
                [step](Pointer& /*pointer*/) { return step; });
    }

    void addEveryTest(const StateSource& source, Offer::Role role) {
        add(role, sentenceFor(source), [source](Pointer& pointer) { return pointer.requireStatesInEveryTest(source); });
    }

    void addStates(const StateSource& source) {
        addEveryTest(source, Offer::Role::Require);
        const TestId test = m_footprint.testAt(m_playhead.value_or(source.example));
        if (test < m_footprint.tests.size() && m_footprint.tests.size() > 1) {
            add(Offer::Role::Require,
                tr("%1, in %2 only").arg(sentenceFor(source), toQString(m_footprint.tests[test].name)),
                [source, test](Pointer& pointer) { return pointer.requireStates(source, test); });
        }
    }

    [[nodiscard]] QString nameOf(const StateSource& source) const {
        const Site& site = m_footprint.siteAt(source.example);
        if (source.pointing == Origin::Pointing::Passes) {
            return toQString(source.variable);
        }
        if (source.pointing == Origin::Pointing::Expression) {
            return toQString(expressionAt(m_footprint, site)).left(labelLength);
        }
        if (!site.variable.empty()) {
            return toQString(site.variable);
        }
        return site.kind == ObservationKind::Returned ? tr("the returned value") : tr("the results");
    }

    [[nodiscard]] QString sentenceFor(const StateSource& source) const {
        switch (source.pointing) {
        case Origin::Pointing::Passes: return tr("Require %1 after each pass of this loop").arg(nameOf(source));
        case Origin::Pointing::Expression: return tr("Require each value of %1 in order").arg(nameOf(source));
        default: return tr("Require the states of %1 in order").arg(nameOf(source));
        }
    }

    SharedRun m_run;
    const Footprint& m_footprint;
    std::optional<std::string> m_submission;
    std::optional<Step> m_playhead;
    std::vector<Offer> m_offers;
};

} // namespace

std::vector<Offer> offersFor(const Subject& subject, const Runs& runs, std::optional<Step> playhead) {
    if (!subject) {
        return {};
    }
    OfferList offers(subject.run, submissionOf(subject.run, runs), playhead);
    std::visit(offers, subject.what);
    return offers.take();
}

} // namespace waymark::ui
