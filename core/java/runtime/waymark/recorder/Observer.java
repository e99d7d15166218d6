package waymark.recorder;

import java.util.Arrays;
import java.util.BitSet;
import waymark.probe.Effect;
import waymark.probe.Probe;
import waymark.probe.Program;
import waymark.recorder.Shape.Author;

/** Turns what probes report into observations. Its methods throw {@link Budget.Spent}. */
final class Observer {
    private final Program program;
    private final Budget budget;
    private final Constants constants;
    private final Shadows shadows;
    private final Snapshots snapshots;
    private final Edits edits;
    /** Two for each probe, since a parameter is an input in some calls. */
    private final int[] sites;
    private final BitSet filesInUse = new BitSet();
    /** A reference to an untraced method that changes things has been made, and any call may end up in it. */
    private boolean hasLooseReference;

    Observer(Program program, boolean usesReflection, Budget budget) {
        this.program = program;
        this.budget = budget;
        constants = new Constants(budget);
        shadows = new Shadows(program, usesReflection);
        var primitives = new Primitives(constants, shadows, budget);
        snapshots = new Snapshots(shadows, constants, primitives, budget);
        edits = new Edits(shadows, snapshots, primitives, budget);
        sites = new int[2 * program.probes.size()];
        Arrays.fill(sites, -1);
    }

    void forget() {
        shadows.forget();
    }

    /** Outside the budget. */
    void write(Probe probe, int value) {
        Journal.observation(siteOf(probe, probe.kind), value);
    }

    /** Once for each file, and outside the budget. */
    void observeImports(int file) {
        if (!filesInUse.get(file)) {
            filesInUse.set(file);
            for (Probe probe : program.probes) {
                if (probe.kind == Probe.IMPORTED && probe.file == file) {
                    write(probe, Journal.name(probe.owner));
                }
            }
        }
    }

    void enter(Frame frame) {
        Frame caller = frame.depth == 0 ? null : frame.stack.at(frame.depth - 1);
        frame.isForeign = caller == null || (caller.call != null && isForeign(caller.callee));
        if (frame.isForeign) {
            shadows.distrustExposed();
        }
        budget.spendObservation();
        Journal.enter(siteOf(frame.heading, Probe.CALLED));
        frame.isRecorded = true;
    }

    void value(Frame frame, Probe probe, long bits, Object object, boolean isInTest) {
        int value;
        if (probe.type == 'L') {
            shadows.dropIfHeavy();
            value = snapshots.take(object);
            if (probe.is(Probe.GLOBAL)
                || (frame.isForeign && (probe.is(Probe.PARAMETER) || probe.kind == Probe.RETURNED))
                || (probe.kind == Probe.COMPUTED && frame.hasForeignResult)) {
                shadows.expose(object);
            }
            remember(frame, probe, object, value);
        } else {
            value = constants.primitive(probe.type, bits);
        }
        boolean isInput = isInTest && probe.is(Probe.PARAMETER) && frame.depth == 0 && !frame.stack.isStudents;
        budget.spendObservation();
        Journal.observation(siteOf(probe, isInput ? Probe.INPUT : probe.kind), value);
    }

    void pass(Probe loop) {
        observe(loop, constants.none());
    }

    /** Observes a variable if its object has changed, through whatever alias, since it was last observed. */
    void checkVariable(Frame frame, Probe variable) {
        Object object = frame.variables[variable.slot];
        if (frame.seenAt[variable.slot] == shadows.changes() || !shadows.isContainer(object)) {
            return;
        }
        int before = frame.seen[variable.slot];
        int value = snapshots.take(object);
        remember(frame, variable, object, value);
        if (hasChanged(variable, before, value)) {
            observe(variable, value);
        }
    }

    void returning(Frame frame, Probe exit) {
        for (Probe variable : exit.related) {
            checkVariable(frame, variable);
        }
    }

    void touched(Frame frame) {
        Object target = frame.held[0];
        if (target.getClass().isArray()) {
            edits.stored(target, frame.numbers[0], frame.numbers[0] + 1);
        } else {
            shadows.distrust(target);
        }
    }

    void refer(Probe call, Callee callee, Object receiver) {
        if (callee.author == Author.OTHER || (callee.author == Author.JDK && call.effect != Effect.READS)) {
            hasLooseReference = true;
            shadows.expose(receiver);
        }
        observe(call, callee.name);
    }

    void call(Frame frame, Probe call, Callee callee) {
        if (!call.is(Probe.QUIET)) {
            observe(call, callee.name);
        }
        frame.call = call;
        frame.callee = callee;
        if (callee.author == Author.JDK && call.effect == Effect.READS) {
            return;
        }
        boolean isKept = isForeign(callee) || (callee.author == Author.JDK && !call.effect.isEdit());
        for (int index = 0; index < call.related.length; index++) {
            Object operand = frame.held[index];
            boolean isWatched =
                    call.related[index] != null && mayChange(call, callee, index) && shadows.isContainer(operand);
            frame.before[index] = isWatched ? snapshots.take(operand) : Journal.NO_VALUE;
            if (isKept && call.takesObject(index)) {
                shadows.expose(operand);
            }
        }
    }

    void called(Frame frame, boolean hasReturned) {
        Probe call = frame.call;
        Callee callee = frame.callee;
        frame.call = null;
        frame.hasForeignResult = isForeign(callee);
        if (callee.author == Author.JDK && call.effect == Effect.READS) {
            return;
        }
        if (frame.hasForeignResult) {
            shadows.distrustExposed();
        } else if (callee.author == Author.JDK) {
            followLibrary(frame, call, hasReturned);
        }
        for (int index = 0; index < call.related.length; index++) {
            int before = frame.before[index];
            if (before != Journal.NO_VALUE
                && hasChanged(call.related[index], before, snapshots.take(frame.held[index]))) {
                observePath(frame, call.related[index]);
            }
        }
    }

    private boolean hasChanged(Probe watcher, int before, int after) {
        if (before == after || before == Journal.NO_VALUE) {
            return before != after;
        }
        int finding = Journal.compare(watcher.number, before, after);
        budget.spend((finding < 0 ? ~finding : finding) * 4L * Budget.ELEMENT);
        return finding < 0;
    }

    private static boolean mayChange(Probe call, Callee callee, int operand) {
        if (callee.author != Author.JDK || call.effect == Effect.CHANGES) {
            return true;
        }
        return call.effect.isEdit() && operand == (call.effect == Effect.ARRAY_COPY ? 2 : 0);
    }

    private boolean isForeign(Callee callee) {
        return callee.author == Author.OTHER
                || (hasLooseReference && callee.receiver != null && callee.receiver.isHidden());
    }

    private void followLibrary(Frame frame, Probe call, boolean hasReturned) {
        boolean reachesFurther = hasLooseReference && !call.effect.isEdit();
        for (int index = 0; index < call.related.length; index++) {
            Object operand = frame.held[index];
            if (operand == null || !call.takesObject(index) || !mayChange(call, frame.callee, index)) {
                continue;
            }
            Shape shape = shadows.shapeOf(operand);
            // An iterator, a view or a buffer changes something else.
            reachesFurther |= shape.isView() || (shape.author != Author.STUDENT && shape.layout == Shape.Layout.OPAQUE)
                    || (shape.author == Author.OTHER && !call.effect.isEdit());
            if (shape.isContainer() && call.effect.isEdit() && hasReturned) {
                edits.called(call.effect, frame.held, frame.numbers);
            } else if (shape.isContainer()) {
                shadows.distrust(operand);
            }
        }
        if (reachesFurther) {
            shadows.distrustExposed();
        }
    }

    /** The object that changed, and each one on the way to it. */
    void observePath(Frame frame, Probe innermost) {
        for (Probe part = innermost; part != null; part = part.outer) {
            Object object = frame.held[part.held];
            if (shadows.isContainer(object)) {
                int value = snapshots.take(object);
                if (part.slot >= 0 && frame.variables[part.slot] == object) {
                    remember(frame, part, object, value);
                }
                observe(part, value);
            }
        }
    }

    private void remember(Frame frame, Probe variable, Object object, int value) {
        if (variable.slot >= 0) {
            frame.variables[variable.slot] = object;
            frame.seen[variable.slot] = value;
            frame.seenAt[variable.slot] = shadows.changes();
        }
    }

    private void observe(Probe probe, int value) {
        budget.spendObservation();
        write(probe, value);
    }

    private int siteOf(Probe probe, int kind) {
        int index = 2 * probe.number + (kind == Probe.INPUT ? 1 : 0);
        if (sites[index] < 0) {
            observeImports(probe.file);
            int[] numbers = {
                kind, probe.file, probe.line, probe.column, probe.endColumn, probe.loopLine, probe.loopEndLine};
            sites[index] = Journal.site(numbers, probe.function, probe.variable,
                                        probe.is(Probe.GLOBAL) && !probe.variable.isEmpty());
        }
        return sites[index];
    }
}
