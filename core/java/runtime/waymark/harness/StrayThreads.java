package waymark.harness;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import waymark.recorder.Recorder;

/** Finds a thread that the student's code has left running. Those that the tests keep for themselves do not count. */
final class StrayThreads {
    /** For a thread that has been told to end, but has not been waited for. */
    private static final long GRACE_MILLIS = 500;

    private List<Thread> before = List.of();

    void begin() {
        Recorder.takeHasStartedThreads();
        before = all();
    }

    /**
     * Its name in quotes, or null. A daemon counts only while it is in the student's code, so an idle pool does not.
     */
    String find() {
        if (!Recorder.takeHasStartedThreads()) {
            return null;
        }
        long deadline = System.currentTimeMillis() + GRACE_MILLIS;
        for (Thread thread : all()) {
            while (!before.contains(thread) && thread.isAlive()
                   && (!thread.isDaemon() || Recorder.isInStudentsCode(thread))) {
                if (System.currentTimeMillis() > deadline) {
                    return '"' + thread.getName() + '"';
                }
                LockSupport.parkNanos(2_000_000);
            }
        }
        return null;
    }

    private static List<Thread> all() {
        var threads = new Thread[2 * Thread.activeCount() + 16];
        return Arrays.asList(threads).subList(0, Thread.enumerate(threads));
    }
}
