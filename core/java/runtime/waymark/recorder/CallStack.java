package waymark.recorder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import waymark.probe.Probe;

/** The open calls of the student's methods in one thread. */
final class CallStack {
    /** Whether the student's code started this thread. The JDK asks on the thread that makes a new one. */
    private static final ThreadLocal<Boolean> IS_STUDENTS = new InheritableThreadLocal<>() {
        @Override
        protected Boolean initialValue() {
            return false;
        }

        @Override
        protected Boolean childValue(Boolean isParentStudents) {
            CallStack parent = OWN.get();
            boolean isStudents = isParentStudents || (parent != null && parent.depth > 0);
            hasStartedThreads |= isStudents;
            return isStudents;
        }
    };
    private static final ThreadLocal<CallStack> OWN = new ThreadLocal<>();
    private static final List<CallStack> ALL = new ArrayList<>();
    private static volatile boolean hasStartedThreads;
    private static CallStack lastUsed;
    private static int count;

    final Thread thread = Thread.currentThread();
    final boolean isStudents = IS_STUDENTS.get();
    final int number;
    final Work work = new Work();
    private Frame[] frames = new Frame[16];
    private final Frame shared = new Frame(this, Frame.SHARED);
    int depth;
    /** In this test. */
    int outermostCalls;

    private CallStack() {
        var largest = new Probe();
        for (Probe probe : Recorder.instance().probes) {
            largest.held = Math.max(largest.held, probe.held);
            largest.slot = Math.max(largest.slot, probe.slot);
        }
        shared.begin(largest);
        synchronized (ALL) {
            number = count++;
            for (int index = ALL.size() - 1; index >= 0; index--) {
                if (!ALL.get(index).thread.isAlive()) {
                    ALL.remove(index);
                }
            }
            ALL.add(this);
        }
    }

    static CallStack current() {
        CallStack stack = lastUsed;
        return stack.thread == Thread.currentThread() ? stack : own();
    }

    /** The first to ask gets number 0. */
    static CallStack own() {
        CallStack stack = OWN.get();
        if (stack == null) {
            stack = new CallStack();
            OWN.set(stack);
        }
        lastUsed = stack;
        return stack;
    }

    /** Whether no other thread is in the student's code. */
    static boolean isAlone() {
        synchronized (ALL) {
            for (CallStack stack : ALL) {
                if (stack.thread != Thread.currentThread() && stack.depth > 0 && stack.thread.isAlive()) {
                    return false;
                }
            }
        }
        return true;
    }

    static boolean isBusy(Thread thread) {
        synchronized (ALL) {
            for (CallStack stack : ALL) {
                if (stack.thread == thread) {
                    return stack.depth > 0;
                }
            }
        }
        return false;
    }

    /** Whether the student's code has made a thread since this was last asked. */
    static boolean takeHasStartedThreads() {
        boolean has = hasStartedThreads;
        hasStartedThreads = false;
        return has;
    }

    Frame push(Probe heading) {
        if (depth == frames.length) {
            frames = Arrays.copyOf(frames, 2 * depth);
        }
        if (frames[depth] == null) {
            frames[depth] = new Frame(this, depth);
        }
        if (depth == 0) {
            work.begin();
            outermostCalls++;
        }
        work.units++;
        frames[depth].begin(heading);
        return frames[depth++];
    }

    /** For a call of which nothing is kept but the work. */
    Frame pass() {
        work.units++;
        return shared;
    }

    Frame at(int index) {
        return frames[index];
    }
}
