package waymark.recorder;

import waymark.probe.Probe;
import waymark.recorder.Recorder.Event;

/**
 * What instrumented code calls. Past a test's budget these do as little as they can, and take no lock. Most are only a
 * test and a call, which is short enough for the JVM's quick compiler to put in line.
 */
public final class Probes {
    private static final Recorder RECORDER = Recorder.instance();
    private static final Probe[] ALL = RECORDER.probes;
    private static final Class<?>[] NOTED = RECORDER.noted;
    private static final boolean RECORDS_FROM_START = RECORDER.recordsFromStart;
    private static final int MOST_UNRECORDED_CALLS = 20_000;

    private Probes() {}

    public static Frame enter(int heading) {
        CallStack stack = CallStack.current();
        return isRecording() || isOutermost(stack) ? push(stack, heading) : stack.pass();
    }

    /** Past the budget too, one that another constructor waits for gets a frame of its own: see {@link #abandon}. */
    public static Frame construct(int heading) {
        CallStack stack = CallStack.current();
        boolean isAwaited = stack.depth > 0 && stack.at(stack.depth - 1).isInPrologue;
        return isRecording() || isAwaited || isOutermost(stack) ? push(stack, heading) : stack.pass();
    }

    /** A constructor's {@code super(...)} or {@code this(...)} has returned. */
    public static void constructed(Frame frame) {
        frame.isInPrologue = false;
    }

    public static void leave(Frame frame) {
        if (frame.depth != Frame.SHARED) {
            pop(frame);
        }
    }

    /** An exception leaves the method, and with it the constructors that wait for it. */
    public static void abandon(Frame frame, int exit) {
        if (frame.depth != Frame.SHARED) {
            caught(frame);
            returning(frame, exit);
            int depth = frame.depth;
            while (depth > 0 && frame.stack.at(depth - 1).isInPrologue) {
                depth--;
            }
            unwind(frame.stack, depth);
        }
    }

    public static void caught(Frame frame) {
        unwind(frame.stack, frame.depth + 1);
        if (isRecording() && frame.call != null) {
            RECORDER.record(Event.THROWN, frame, frame.call, 0, null);
        }
    }

    public static void returning(Frame frame, int exit) {
        if (isRecording() || frame.depth == 0) {
            record(Event.RETURNING, frame, exit);
        }
    }

    public static void value(long bits, Frame frame, int probe) {
        if (isRecording()) {
            recordValue(bits, null, frame, probe);
        }
    }

    public static void value(Object value, Frame frame, int probe) {
        if (isRecording()) {
            recordValue(0, value, frame, probe);
        }
    }

    /** A parameter, a result or a variable that can hold a container. Those of an outermost call always matter. */
    public static void keyValue(long bits, Frame frame, int probe) {
        if (isRecording() || frame.depth == 0) {
            recordKeyValue(bits, null, frame, ALL[probe]);
        }
    }

    public static void keyValue(Object value, Frame frame, int probe) {
        if (isRecording() || frame.depth == 0) {
            recordKeyValue(0, value, frame, ALL[probe]);
        }
    }

    /** A variable is used as a whole. */
    public static void use(Frame frame, int variable) {
        if (isRecording()) {
            record(Event.USE, frame, variable);
        }
    }

    public static void pass(Frame frame, int loop) {
        frame.work.units++;
        if (isRecording()) {
            record(Event.PASS, frame, loop);
        }
    }

    /** An array, text or collection was made element by element. */
    public static void made(Object result, Frame frame) {
        frame.work.chargeFor(result);
    }

    /** A call follows whose work depends on the operands that the frame holds. */
    public static void charge(Frame frame, int call) {
        frame.work.charge(frame, ALL[call]);
    }

    public static void hold(Object object, Frame frame, int place) {
        frame.held[place] = object;
    }

    public static void hold(int number, Frame frame, int place) {
        frame.numbers[place] = number;
    }

    /** The same, where it matters only for observing a change. */
    public static void watch(Object object, Frame frame, int place) {
        if (isRecording()) {
            frame.held[place] = object;
        }
    }

    /** A store to this element follows. */
    public static void aim(Object array, int index, Frame frame) {
        if (isRecording()) {
            frame.held[0] = array;
            frame.numbers[0] = index;
        }
    }

    /** The first object that the frame holds was stored to. */
    public static void touched(Frame frame) {
        if (isRecording()) {
            RECORDER.record(Event.TOUCHED, frame, null, 0, null);
        }
    }

    /** The frame holds the objects on the path to what was stored to. */
    public static void changed(Frame frame, int path) {
        if (isRecording()) {
            record(Event.CHANGED, frame, path);
        }
    }

    /** The frame holds the operands. Nothing counts as noted while values are recorded. */
    public static void call(Frame frame, int call) {
        if (NOTED[call] == null) {
            record(Event.CALL, frame, call);
        }
    }

    /** The same, where the class of the first operand decides what is called. */
    public static void dispatch(Frame frame, int call) {
        Object receiver = frame.held[0];
        if (receiver == null || NOTED[call] != receiver.getClass()) {
            recordDispatch(frame, call);
        }
    }

    public static void called(Frame frame) {
        if (isRecording() && frame.call != null) {
            record(Event.CALLED, frame, frame.call.number);
        }
    }

    /** A method reference is made, which counts as a call. It is all that a method too large for probes reports. */
    public static void refer(Object receiver, int call) {
        if (NOTED[call] == null) {
            RECORDER.record(Event.REFERENCE, null, ALL[call], 0, receiver);
        }
    }

    /** A method begins that is too large for probes. */
    public static void untraced() {
        if (isRecording()) {
            RECORDER.record(Event.UNTRACED, null, null, 0, null);
        }
    }

    /** A constant to the JVM, so that where it is false most probes are compiled to nothing. */
    private static boolean mayRecord() {
        return RECORDS_FROM_START || Resumption.hasCome();
    }

    private static boolean isRecording() {
        return mayRecord() && Recorder.isRecording;
    }

    /** Such a call has its result and its work noted, which an unrecorded run has time for only so often. */
    private static boolean isOutermost(CallStack stack) {
        return stack.depth == 0 && (mayRecord() || stack.outermostCalls < MOST_UNRECORDED_CALLS);
    }

    private static void record(Event event, Frame frame, int probe) {
        RECORDER.record(event, frame, ALL[probe], 0, null);
    }

    private static void recordValue(long bits, Object value, Frame frame, int probe) {
        RECORDER.record(Event.VALUE, frame, ALL[probe], bits, value);
    }

    private static void recordKeyValue(long bits, Object value, Frame frame, Probe probe) {
        if (frame.depth == 0 && probe.is(Probe.PARAMETER) && !probe.variable.equals("this")) {
            frame.work.noteArgument(probe.type, bits, value);
        }
        if (isRecording() || probe.kind == Probe.RETURNED) {
            RECORDER.record(Event.VALUE, frame, probe, bits, value);
        } else if (probe.slot >= 0) {
            frame.variables[probe.slot] = value;
            frame.seen[probe.slot] = Journal.NO_VALUE;
            frame.seenAt[probe.slot] = -1;
        }
    }

    private static void recordDispatch(Frame frame, int call) {
        if (isRecording() || !RECORDER.isNoted(frame, ALL[call])) {
            record(Event.CALL, frame, call);
        }
    }

    private static Frame push(CallStack stack, int heading) {
        Frame frame = stack.push(ALL[heading]);
        if (isRecording()) {
            record(Event.ENTER, frame, heading);
        }
        return frame;
    }

    private static void pop(Frame frame) {
        if (frame.depth == 0 && frame.work.sizeCount > 0 && !frame.stack.isStudents) {
            RECORDER.record(Event.MEASURED, frame, frame.heading, 0, null);
        }
        unwind(frame.stack, frame.depth);
    }

    private static void unwind(CallStack stack, int depth) {
        while (stack.depth > depth) {
            Frame frame = stack.at(stack.depth - 1);
            if (frame.isRecorded) {
                RECORDER.record(Event.LEAVE, frame, null, 0, null);
            }
            frame.end();
            stack.depth--;
        }
    }
}
