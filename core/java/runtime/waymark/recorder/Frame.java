package waymark.recorder;

import java.util.Arrays;
import waymark.probe.Probe;

/** One call of a student's method. Instrumented code keeps it in a local variable and hands it to each probe. */
public final class Frame {
    /** The depth of the one frame that a thread's inner calls share past the budget. */
    static final int SHARED = 1 << 30;

    final CallStack stack;
    final Work work;
    final int depth;
    Probe heading;
    /** Its beginning is in the journal. */
    boolean isRecorded;
    /** Its caller is not traced, and can keep what it passes and what it gets back. */
    boolean isForeign;
    /** A constructor that cannot yet catch what is thrown through it. */
    boolean isInPrologue;

    /** The operands of the store or call that is under way, and then the objects on the paths to them. */
    Object[] held = {};
    /** The value of each operand before that call. */
    int[] before = {};
    final int[] numbers = new int[5];
    Probe call;
    Callee callee;
    /** The last call was answered by code that is not traced, and that may keep its result. */
    boolean hasForeignResult;

    /** For each variable: its object, the value that was last observed in it, and the count of changes by then. */
    Object[] variables = {};
    int[] seen = {};
    long[] seenAt = {};

    Frame(CallStack stack, int depth) {
        this.stack = stack;
        this.depth = depth;
        work = stack.work;
    }

    void begin(Probe newHeading) {
        heading = newHeading;
        isRecorded = false;
        isInPrologue = heading.is(Probe.PROLOGUE);
        call = null;
        if (held.length < heading.held) {
            before = new int[heading.held];
            held = new Object[heading.held];
        }
        if (variables.length < heading.slot) {
            seen = new int[heading.slot];
            seenAt = new long[heading.slot];
            variables = new Object[heading.slot];
        }
    }

    /** Frames are used again, and must keep nothing alive meanwhile. */
    void end() {
        Arrays.fill(held, 0, heading.held, null);
        Arrays.fill(variables, 0, heading.slot, null);
    }
}
