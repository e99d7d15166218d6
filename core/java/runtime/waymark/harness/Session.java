package waymark.harness;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.RunWith;
import waymark.recorder.Recorder;

/**
 * Either lists the tests that a driver finds, or tells the host how those that it asked for turn out. A test's key is
 * {@code Class::method#N} for the Nth of that name. It leaves out parameters, which can depend on the student's code.
 */
final class Session implements Thread.UncaughtExceptionHandler {
    static final int NONE = -1;
    /** A test that times the code itself allows it at least this long. */
    private static final long NOTICEABLE_NANOS = 20_000_000;

    /** From the lightest to the gravest, with the numbers of waymark::Outcome. */
    enum Outcome {
        PASSED(1), SKIPPED(6), FAILED(2), ERROR(3), TIMEOUT(4), LIMIT(5);

        final int number;

        Outcome(int number) {
            this.number = number;
        }
    }

    private final Request request;
    private final Recorder recorder;
    private final Reporter reporter;
    private final StrayThreads strayThreads = new StrayThreads();
    private final Map<String, Integer> seen = new HashMap<>();
    /** The numbers of those that are not over, by key. */
    private final Map<String, Integer> waiting = new LinkedHashMap<>();
    private final List<String> keys;
    private final Map<Class<?>, String> files = new LinkedHashMap<>();
    private final Map<String, String> loadErrors = new HashMap<>();
    /** Those that this process has not run, whether or not it was asked to. */
    private final Map<Class<?>, Integer> testsLeft = new HashMap<>();
    private int running = NONE;
    private long startedAt;
    private Outcome outcome = Outcome.PASSED;
    private String message = "";
    private boolean hasCaseRun;
    /** The test has left this process in no state for another. */
    private boolean isSpoiled;

    Session(Request request, Recorder recorder, Reporter reporter) {
        this.request = request;
        this.recorder = recorder;
        this.reporter = reporter;
        keys = request.all("test key");
        for (int index = 0; index < keys.size(); index++) {
            waiting.put(keys.get(index),
                        recorder.declareTest(request.all("test name").get(index), request.all("test file").get(index)));
        }
        beginPhase(Recorder.WHILE_LOADING);
        recorder.observeImports(request.all("spare file"));
        Thread.setDefaultUncaughtExceptionHandler(this);
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                noteExit();
            }
        });
        for (int index = 0; index < request.all("suite class").size(); index++) {
            String file = request.all("suite file").get(index);
            try {
                String name = request.all("suite class").get(index);
                addSuite(Class.forName(name, false, getClass().getClassLoader()), file);
            } catch (ClassNotFoundException | LinkageError error) {
                loadErrors.putIfAbsent(file, reporter.record(error));
            }
        }
    }

    /** JUnit finds the inner classes of a class, but its static ones only with the runner {@code Enclosed}. */
    private void addSuite(Class<?> type, String file) {
        files.put(type, file);
        RunWith runner = type.getAnnotation(RunWith.class);
        if (runner == null || !Enclosed.class.isAssignableFrom(runner.value())) {
            var members = new TreeMap<String, Class<?>>();
            for (Class<?> member : type.getDeclaredClasses()) {
                if (Modifier.isStatic(member.getModifiers()) && !Modifier.isPrivate(member.getModifiers())) {
                    members.put(member.getName(), member);
                }
            }
            for (Class<?> member : members.values()) {
                addSuite(member, file);
            }
        }
    }

    /** The classes of the test files that may hold tests. */
    List<Class<?>> classes() {
        return new ArrayList<>(files.keySet());
    }

    boolean isListing() {
        return request.has("list");
    }

    /** Returns the test's number if it is to run. {@code name} is {@code method[parameters]}. */
    int found(Class<?> suite, String className, String name, String skipReason) {
        int bracket = name.indexOf('[') < 0 ? name.length() : name.indexOf('[');
        String base = className + "::" + name.substring(0, bracket);
        seen.put(base, seen.getOrDefault(base, 0) + 1);
        String key = base + "#" + seen.get(base);
        if (isListing()) {
            int number = recorder.declareTest(key + name.substring(bracket), files.get(suite));
            if (skipReason != null) {
                recorder.endTest(number, Outcome.SKIPPED.number, skipReason);
            }
        }
        if (skipReason == null || waiting.containsKey(key)) {
            testsLeft.put(suite, testsLeft.getOrDefault(suite, 0) + 1);
        }
        return waiting.getOrDefault(key, NONE);
    }

    /** Something outside any one test has failed, so the class's tests that are not over will not run. */
    synchronized void suiteFailed(Class<?> suite, Throwable error) {
        loadErrors.putIfAbsent(files.get(suite), reporter.record(error));
    }

    synchronized boolean isRunning() {
        return running != NONE;
    }

    synchronized void begin(int test) {
        if (running != test) {
            running = test;
            startedAt = System.nanoTime();
            outcome = Outcome.PASSED;
            message = "";
            hasCaseRun = false;
            strayThreads.begin();
            beginPhase(test);
        }
    }

    synchronized void note(Outcome happened, String text) {
        if (happened.compareTo(outcome) > 0) {
            outcome = happened;
            message = text;
        }
    }

    /** One case of a test, whose assumption does not hold, leaves the outcome to the others. */
    synchronized void noteCase(boolean isSkipped, String reason) {
        if (isSkipped && !hasCaseRun) {
            note(Outcome.SKIPPED, reason);
        } else if (!isSkipped && outcome == Outcome.SKIPPED) {
            outcome = Outcome.PASSED;
            message = "";
        }
        hasCaseRun |= !isSkipped;
    }

    synchronized void noteException(Throwable error, String prefix) {
        boolean isLimit = reporter.limitBehind(error) != null;
        isSpoiled |= isLimit || error instanceof StackOverflowError;
        if (isLimit) {
            note(Outcome.LIMIT, reporter.record(error));
        } else if (error instanceof AssertionError && !reporter.comesFromStudent(error)) {
            if (request.has("reads the clock") && System.nanoTime() - startedAt > NOTICEABLE_NANOS) {
                leaveForSecondRun();
            }
            String text = Reporter.messageOf(error);
            note(Outcome.FAILED, prefix + (text.isEmpty() ? "An assertion failed" : text));
        } else {
            note(Outcome.ERROR, prefix + reporter.record(error));
        }
    }

    /** The test is over a time limit of its own. */
    synchronized void noteTimeout(Throwable error) {
        leaveForSecondRun();
        String text = Reporter.messageOf(error);
        reporter.record(Reporter.TIMEOUT, text, Reporter.chainOf(error));
        note(Outcome.TIMEOUT, text);
        isSpoiled = true;
    }

    /** If all tests of a class have run here, the last stays open until {@link #end}, to answer for the tear-down. */
    void endTestOf(Class<?> suite) {
        if (isRunning()) {
            testsLeft.put(suite, testsLeft.get(suite) - 1);
            if (testsLeft.get(suite) > 0 || isSpoiled) {
                end();
            }
        }
    }

    void end() {
        // Without the lock, since a thread that ends meanwhile may have an exception to report.
        String stray = isSpoiled || !isRunning() ? null : strayThreads.find();
        synchronized (this) {
            if (stray != null) {
                String text = "The thread " + stray + " was still running when the test ended";
                reporter.record(Reporter.ERROR, text, List.of());
                note(Outcome.ERROR, text);
                isSpoiled = true;
            }
            settle();
        }
    }

    /** Settles the tests that never ran. In a listing, a file that did not load is listed as an error. */
    synchronized void finish() {
        if (isListing()) {
            for (Map.Entry<String, String> error : loadErrors.entrySet()) {
                recorder.endTest(recorder.declareTest(error.getKey(), error.getKey()), Outcome.ERROR.number,
                                 error.getValue());
            }
        }
        for (int test : waiting.values()) {
            String cause =
                    loadErrors.getOrDefault(request.all("test file").get(test), "The test was not found in its file");
            recorder.endTest(test, Outcome.ERROR.number, cause);
        }
        Runtime.getRuntime().halt(0);
    }

    @Override
    public synchronized void uncaughtException(Thread thread, Throwable error) {
        if (isRunning()) {
            noteException(error, "");
        } else {
            reporter.record(error);
        }
    }

    private synchronized void noteExit() {
        if (isRunning()) {
            String text = "The code called System.exit";
            var caller = new ArrayList<Throwable>();
            for (StackTraceElement[] frames : Thread.getAllStackTraces().values()) {
                for (StackTraceElement frame : frames) {
                    if (frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit")) {
                        caller.add(new Exit(frames));
                    }
                }
            }
            reporter.record(Reporter.ERROR, text, caller);
            note(Outcome.ERROR, text);
            isSpoiled = true;
            settle();
        }
    }

    private void settle() {
        if (running != NONE) {
            recorder.endTest(running, outcome.number, message);
            waiting.remove(keys.get(running));
            if (request.all("recorded after").contains(keys.get(running))) {
                recorder.resume();
            }
            running = NONE;
            if (isSpoiled) {
                Runtime.getRuntime().halt(0);
            }
            beginPhase(Recorder.WHILE_LOADING);
        }
    }

    private void beginPhase(int test) {
        recorder.beginPhase(test, request.observations(), request.patienceNanos());
    }

    /** Where recording may be why a test was slow, the host runs it again without. */
    private void leaveForSecondRun() {
        if (recorder.mayRecord()) {
            recorder.giveUp();
            beginPhase(Recorder.WHILE_LOADING);
            Runtime.getRuntime().halt(0);
        }
    }

    /** Shows where the program was ended. */
    private static final class Exit extends Throwable {
        private static final long serialVersionUID = 1;

        Exit(StackTraceElement[] frames) {
            super("The code called System.exit");
            int first = 0;
            while (!frames[first].getMethodName().equals("exit") || frames[first].getClassName().endsWith("Shutdown")) {
                first++;
            }
            setStackTrace(Arrays.copyOfRange(frames, first, frames.length));
        }
    }
}
