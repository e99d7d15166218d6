package waymark.harness;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import waymark.probe.Program;
import waymark.recorder.Recorder;

/** Turns exceptions into the journal's failures. */
final class Reporter {
    // The numbers of waymark::Status.
    static final int ERROR = 1;
    static final int TIMEOUT = 2;
    static final int LIMIT = 3;

    private static final int MAX_CHARACTERS = 20_000;
    private static final int MAX_CAUSES = 8;
    private static final int MAX_FRAMES = 20;
    private static final List<String> MACHINERY = List.of("waymark.", "org.junit.", "junit.", "org.opentest4j.",
                                                          "jdk.internal.reflect.", "java.lang.reflect.");

    private final Request request;
    private final Program program;
    private final Recorder recorder;
    /** Given back, so that there is room to report that there is none. */
    private byte[] reserve = new byte[1 << 20];

    Reporter(Request request, Program program, Recorder recorder) {
        this.request = request;
        this.program = program;
        this.recorder = recorder;
    }

    /** The host's words for the limit that made the error, or null. */
    String limitBehind(Throwable error) {
        if (error instanceof OutOfMemoryError) {
            reserve = null;
        }
        for (Throwable cause : chainOf(error)) {
            if (cause instanceof OutOfMemoryError) {
                recorder.giveUp();
                return request.one(messageOf(cause).contains("native thread") ? "process limit" : "heap limit");
            }
            if (cause instanceof IOException && messageOf(cause).contains("No space left")) {
                return request.one("scratch limit");
            }
        }
        return null;
    }

    /** Whether the student's own code threw it, as with a failed {@code assert}. */
    boolean comesFromStudent(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        return frames.length > 0 && program.types.containsKey(frames[0].getClassName());
    }

    /** Puts the error in the journal, and returns the line that sums it up. */
    String record(Throwable error) {
        String limit = limitBehind(error);
        List<Throwable> chain = chainOf(error);
        boolean isWrapper = error instanceof ExceptionInInitializerError && chain.size() > 1;
        String message = limit != null ? limit : summary(chain.get(isWrapper ? 1 : 0)).split("\n", 2)[0];
        record(limit != null ? LIMIT : ERROR, message, chain);
        return message;
    }

    /** At the innermost place in the student's code that any of the chain came through. */
    void record(int status, String message, List<Throwable> chain) {
        var trace = new StringBuilder();
        StackTraceElement place = null;
        for (Throwable error : chain) {
            trace.append(trace.length() == 0 ? "" : "Caused by: ").append(summary(error)).append('\n');
            var frames = new ArrayList<StackTraceElement>();
            int ownCount = 0;
            for (StackTraceElement frame : error.getStackTrace()) {
                if (!isMachinery(frame)) {
                    frames.add(frame);
                    ownCount = frame.getModuleName() == null ? frames.size() : ownCount;
                }
                if (place == null && program.types.containsKey(frame.getClassName())) {
                    place = frame;
                }
            }
            for (StackTraceElement frame : frames.subList(0, Math.min(ownCount, MAX_FRAMES))) {
                trace.append("  at ").append(frame.getClassName()).append('.').append(frame.getMethodName());
                trace.append('(').append(frame.getFileName()).append(':').append(frame.getLineNumber()).append(")\n");
            }
            trace.append(ownCount > MAX_FRAMES ? "  ...\n" : "");
        }
        String file = place == null ? "" : program.files.get(program.types.get(place.getClassName()).file()).path();
        recorder.failure(status, message, storable(trace.toString()), file,
                         place == null ? 0 : Math.max(place.getLineNumber(), 0));
    }

    /** The error and its causes. */
    static List<Throwable> chainOf(Throwable error) {
        var chain = new ArrayList<Throwable>();
        for (Throwable cause = error; cause != null && chain.size() < MAX_CAUSES; cause = cause.getCause()) {
            chain.add(cause);
        }
        return chain;
    }

    /** {@code IllegalStateException: text}, which may have several lines. */
    static String summary(Throwable error) {
        String name = error.getClass().getSimpleName();
        String text = messageOf(error);
        return text.isEmpty() ? name : name + ": " + text;
    }

    /** Never null. The student's own exception may throw again when it is asked. */
    static String messageOf(Throwable error) {
        try {
            return error.getMessage() == null ? "" : storable(error.getMessage());
        } catch (RuntimeException | StackOverflowError again) {
            return "";
        }
    }

    private static String storable(String text) {
        int half = MAX_CHARACTERS / 2;
        return text.length() <= MAX_CHARACTERS
                ? text
                : text.substring(0, half) + "\n[...]\n" + text.substring(text.length() - half);
    }

    private static boolean isMachinery(StackTraceElement frame) {
        for (String prefix : MACHINERY) {
            if (frame.getClassName().startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
