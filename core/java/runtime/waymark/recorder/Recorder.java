package waymark.recorder;

import java.util.Arrays;
import java.util.List;
import waymark.probe.Probe;
import waymark.probe.Program;

/**
 * Writes the journal of this process: what the probes see, within each test's budget, and what the harness tells it.
 */
public final class Recorder {
    // Stand for a test, as in waymark::TestId.
    public static final int NO_TEST = -1;
    public static final int WHILE_LOADING = -2;

    enum Event {
        ENTER,
        LEAVE,
        VALUE,
        USE,
        PASS,
        TOUCHED,
        CHANGED,
        CALL,
        CALLED,
        THROWN,
        RETURNING,
        REFERENCE,
        UNTRACED,
        MEASURED
    }

    private static Recorder instance;

    final Probe[] probes;
    /** Otherwise each test is past its budget from the start, until {@link #resume}. */
    final boolean recordsFromStart;
    /** False past the budget. It is read without the lock, and again with it. */
    static boolean isRecording;
    /**
     * Past the budget, for each call that has been noted: its receiver's class, or any class if that does not matter.
     */
    final Class<?>[] noted;

    private final Program program;
    private final Budget budget = new Budget();
    private final Observer observer;
    private final Callee[] callees;
    private int test = WHILE_LOADING;
    private int testCount;
    private int era;
    private int thread;
    private boolean hasGap;
    private int reserves;

    private Recorder(Program program, boolean usesReflection, boolean recordsFromStart) {
        this.program = program;
        this.recordsFromStart = recordsFromStart;
        probes = program.probes.toArray(new Probe[0]);
        noted = new Class<?>[probes.length];
        callees = new Callee[probes.length];
        observer = new Observer(program, usesReflection, budget);
        for (Program.File file : program.files) {
            Journal.file(file.path(), file.text());
        }
    }

    /** The native library must be loaded. Code that uses reflection may change even private fields. */
    public static Recorder start(Program program, boolean usesReflection, boolean recordsFromStart) {
        instance = new Recorder(program, usesReflection, recordsFromStart);
        CallStack.own();
        return instance;
    }

    static Recorder instance() {
        return instance;
    }

    public boolean mayRecord() {
        return recordsFromStart || Resumption.hasCome();
    }

    /** Records from the next phase on. */
    public void resume() {
        Resumption.come();
    }

    /** Returns its number. */
    public synchronized int declareTest(String name, String file) {
        Journal.test(name, file);
        return testCount++;
    }

    /** Heavy recording ends after {@code patienceNanos}, however much of the budget is left. */
    public synchronized void beginPhase(int newTest, long observations, long patienceNanos) {
        settle();
        test = newTest;
        era++;
        CallStack.current().outermostCalls = 0;
        Arrays.fill(noted, null);
        observer.forget();
        budget.begin(observations, patienceNanos);
        isRecording = mayRecord();
        hasGap = false;
        Journal.phase(test);
    }

    /** Those of the files that the task does not ask for count only once some of their code runs. */
    public synchronized void observeImports(List<String> sparePaths) {
        for (int file = 0; file < program.files.size(); file++) {
            if (!sparePaths.contains(program.files.get(file).path())) {
                observer.observeImports(file);
            }
        }
    }

    public synchronized void endTest(int number, int outcome, String message) {
        settle();
        Journal.outcome(number, outcome, message);
    }

    public synchronized void failure(int status, String message, String trace, String file, int line) {
        settle();
        Journal.failure(test, status, message, trace, file, line);
    }

    public synchronized void output(boolean isError, byte[] bytes, int start, int count) {
        Journal.output(test, isError, bytes, start, count);
    }

    /** Records no more values in this test, and gives the memory back that it took. */
    public synchronized void giveUp() {
        isRecording = false;
        settle();
    }

    public static boolean isInStudentsCode(Thread thread) {
        return CallStack.isBusy(thread);
    }

    /** Whether the student's code has made a thread since this was last asked. */
    public static boolean takeHasStartedThreads() {
        return CallStack.takeHasStartedThreads();
    }

    /** Whatever goes wrong ends the test's recording and not the program, which may be out of stack or memory. */
    synchronized void record(Event event, Frame frame, Probe probe, long bits, Object object) {
        try {
            if (event == Event.LEAVE) {
                switchTo(frame.stack);
                Journal.leave();
            } else if (event == Event.MEASURED) {
                Work work = frame.stack.work;
                Journal.measurement(test, probe.number, probe.function, work.units, work.sizes, work.sizeCount);
            } else if (isRecording) {
                observe(event, frame, probe, bits, object);
            } else {
                observePastBudget(event, frame, probe, bits, object);
            }
            return;
        } catch (RuntimeException | VirtualMachineError | LinkageError spentOrFailed) {
            reserves = 0;
            isRecording = false;
        }
        try {
            boolean wasWithinBudget = !hasGap;
            settle();
            observer.forget();
            if (wasWithinBudget) {
                observePastBudget(event, frame, probe, bits, object);
            }
        } catch (RuntimeException | VirtualMachineError | LinkageError stillFailing) {
            reserves = 0;
        }
    }

    /** Past the budget, each place notes each of its callees once. */
    boolean isNoted(Frame frame, Probe call) {
        Callee callee = known(frame, call);
        return callee != null && callee.notedEra == era;
    }

    private void observe(Event event, Frame frame, Probe probe, long bits, Object object) {
        switch (event) {
            case ENTER -> {
                switchTo(frame.stack);
                observer.enter(frame);
            }
            case VALUE -> observer.value(frame, probe, bits, object, test != NO_TEST && test != WHILE_LOADING);
            case USE -> observer.checkVariable(frame, probe);
            case PASS -> observer.pass(probe);
            case TOUCHED -> observer.touched(frame);
            case CHANGED -> observer.observePath(frame, probe);
            case CALL -> observer.call(frame, probe, calleeOf(frame, probe));
            case CALLED, THROWN -> observer.called(frame, event == Event.CALLED);
            case RETURNING -> observer.returning(frame, probe);
            case REFERENCE -> observer.refer(probe, calleeOf(null, probe), object);
            default -> throw new Budget.Spent();
        }
    }

    private void observePastBudget(Event event, Frame frame, Probe probe, long bits, Object object) {
        settle();
        if (event == Event.CALL || event == Event.REFERENCE) {
            Callee callee = calleeOf(frame, probe);
            if (callee.notedEra != era && !probe.is(Probe.QUIET)) {
                observer.write(probe, callee.name);
            }
            callee.notedEra = era;
            noted[probe.number] = callee.receiver != null ? callee.receiver : Void.class;
        } else if (event == Event.RETURNING || (event == Event.VALUE && probe.kind == Probe.RETURNED)) {
            observeFromReserve(event, frame, probe, bits, object);
        }
    }

    /** Variables may be much larger than results, so once they have spent the reserve, results get one of their own. */
    private void observeFromReserve(Event event, Frame frame, Probe probe, long bits, Object object) {
        if (frame.depth > 0 || reserves < (event == Event.RETURNING ? 2 : 1)) {
            return;
        }
        try {
            observe(event, frame, probe, bits, object);
        } catch (Budget.Spent spent) {
            reserves--;
            budget.beginReserve();
        }
        observer.forget(); // Stores are no longer reported.
    }

    /** Notes the gap, which the probe that caused it may have had no stack left for. */
    private void settle() {
        if (!isRecording && !hasGap && era > 0) {
            Journal.gap(test);
            hasGap = true;
            observer.forget();
            budget.beginReserve();
            reserves = 2;
        }
    }

    private void switchTo(CallStack stack) {
        if (thread != stack.number) {
            Journal.thread(stack.number);
            thread = stack.number;
        }
    }

    private static Class<?> receiverOf(Frame frame, Probe call) {
        return frame != null && call.is(Probe.VIRTUAL) && frame.held[0] != null ? frame.held[0].getClass() : null;
    }

    private Callee known(Frame frame, Probe call) {
        Class<?> receiver = receiverOf(frame, call);
        Callee callee = callees[call.number];
        while (callee != null && callee.receiver != receiver) {
            callee = callee.next;
        }
        return callee;
    }

    private Callee calleeOf(Frame frame, Probe call) {
        Callee callee = known(frame, call);
        if (callee == null) {
            callee = new Callee(call, receiverOf(frame, call), callees[call.number], program);
            callees[call.number] = callee;
        }
        return callee;
    }
}
