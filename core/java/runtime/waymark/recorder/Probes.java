package waymark.recorder;

import waymark.probe.Cost;
import waymark.probe.Probe;
import waymark.recorder.Recorder.Event;

/** What instrumented code calls. Past a test's budget these do as little as they can, and take no lock. */
public final class Probes {
    private static final Recorder RECORDER = Recorder.instance();
    private static final Probe[] ALL = RECORDER.probes;

    private Probes() {}

    public static Frame enter(int heading) {
        Frame frame = CallStack.current().push(ALL[heading]);
        if (RECORDER.isRecording) {
            RECORDER.record(Event.ENTER, frame, frame.heading, 0, null);
        }
        return frame;
    }

    /** A constructor's {@code super(...)} or {@code this(...)} has returned. */
    public static void constructed(Frame frame) {
        frame.isInPrologue = false;
    }

    public static void leave(Frame frame) {
        if (frame.depth == 0 && frame.stack.work.sizeCount > 0 && !frame.stack.isStudents) {
            RECORDER.record(Event.MEASURED, frame, frame.heading, 0, null);
        }
        unwind(frame.stack, frame.depth);
    }

    /** An exception leaves the method, and with it the constructors that wait for it. */
    public static void abandon(Frame frame, int exit) {
        caught(frame);
        returning(frame, exit);
        int depth = frame.depth;
        while (depth > 0 && frame.stack.at(depth - 1).isInPrologue) {
            depth--;
        }
        unwind(frame.stack, depth);
    }

    public static void caught(Frame frame) {
        unwind(frame.stack, frame.depth + 1);
        if (RECORDER.isRecording && frame.call != null) {
            RECORDER.record(Event.THROWN, frame, frame.call, 0, null);
        }
    }

    public static void returning(Frame frame, int exit) {
        if (RECORDER.isRecording || frame.depth == 0) {
            RECORDER.record(Event.RETURNING, frame, ALL[exit], 0, null);
        }
    }

    public static void value(int value, Frame frame, int probe) {
        value((long) value, frame, probe);
    }

    public static void value(float value, Frame frame, int probe) {
        value((double) value, frame, probe);
    }

    public static void value(double value, Frame frame, int probe) {
        value(Double.doubleToRawLongBits(value), frame, probe);
    }

    public static void value(long bits, Frame frame, int probe) {
        if (frame.depth == 0 && ALL[probe].is(Probe.PARAMETER)) {
            frame.stack.work.noteArgument(ALL[probe].type, bits);
        }
        if (RECORDER.isRecording || (frame.depth == 0 && ALL[probe].kind == Probe.RETURNED)) {
            RECORDER.record(Event.VALUE, frame, ALL[probe], bits, null);
        }
    }

    public static void value(Object value, Frame frame, int probe) {
        if (frame.depth == 0 && ALL[probe].is(Probe.PARAMETER) && !ALL[probe].variable.equals("this")) {
            frame.stack.work.noteArgument(value);
        }
        if (RECORDER.isRecording || (frame.depth == 0 && ALL[probe].kind == Probe.RETURNED)) {
            RECORDER.record(Event.VALUE, frame, ALL[probe], 0, value);
        } else if (frame.depth == 0 && ALL[probe].slot >= 0) {
            frame.variables[ALL[probe].slot] = value;
            frame.seen[ALL[probe].slot] = Journal.NO_VALUE;
            frame.seenAt[ALL[probe].slot] = -1;
        }
    }

    /** A variable is used as a whole. */
    public static void use(Frame frame, int variable) {
        if (RECORDER.isRecording) {
            RECORDER.record(Event.USE, frame, ALL[variable], 0, null);
        }
    }

    public static void pass(Frame frame, int loop) {
        frame.stack.work.units++;
        if (RECORDER.isRecording) {
            RECORDER.record(Event.PASS, frame, ALL[loop], 0, null);
        }
    }

    /** An array, text or collection was made element by element. */
    public static void made(Object result, Frame frame) {
        frame.stack.work.chargeFor(result);
    }

    public static void hold(Object object, Frame frame, int place) {
        frame.held[place] = object;
    }

    public static void hold(int number, Frame frame, int place) {
        frame.numbers[place] = number;
    }

    /** A store to this element follows. */
    public static void aim(Object array, int index, Frame frame) {
        frame.held[0] = array;
        frame.numbers[0] = index;
    }

    /** The first object that the frame holds was stored to. */
    public static void touched(Frame frame) {
        if (RECORDER.isRecording) {
            RECORDER.record(Event.TOUCHED, frame, null, 0, null);
        }
    }

    /** The frame holds the objects on the path to what was stored to. */
    public static void changed(Frame frame, int path) {
        if (RECORDER.isRecording) {
            RECORDER.record(Event.CHANGED, frame, ALL[path], 0, null);
        }
    }

    /** The frame holds the operands. */
    public static void call(Frame frame, int call) {
        if (ALL[call].cost != Cost.NONE) {
            frame.stack.work.charge(frame, ALL[call]);
        }
        if (RECORDER.isRecording || !RECORDER.isNoted(frame, ALL[call])) {
            RECORDER.record(Event.CALL, frame, ALL[call], 0, null);
        }
    }

    public static void called(Frame frame) {
        if (RECORDER.isRecording && frame.call != null) {
            RECORDER.record(Event.CALLED, frame, frame.call, 0, null);
        }
    }

    /** A method reference is made, which counts as a call. It is all that a method too large for probes reports. */
    public static void refer(Object receiver, int call) {
        if (RECORDER.isRecording || !RECORDER.isNoted(null, ALL[call])) {
            RECORDER.record(Event.REFERENCE, null, ALL[call], 0, receiver);
        }
    }

    /** A method begins that is too large for probes. */
    public static void untraced() {
        if (RECORDER.isRecording) {
            RECORDER.record(Event.UNTRACED, null, null, 0, null);
        }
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
