package waymark.harness;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import junit.framework.TestCase;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.Suite;
import org.junit.runners.model.TestTimedOutException;

/** Finds and runs the JUnit 3 and 4 tests of one class. */
@RunListener.ThreadSafe
final class JUnit4Driver extends RunListener {
    private final Session session;
    private final Class<?> suite;
    /** Parameters may give several tests one name. */
    private final Map<Description, Queue<Integer>> wanted = new HashMap<>();

    private JUnit4Driver(Session session, Class<?> suite) {
        this.session = session;
        this.suite = suite;
    }

    static void run(Session session) {
        for (Class<?> suite : session.classes()) {
            try {
                if (holdsTests(suite)) {
                    new JUnit4Driver(session, suite).runSuite();
                }
            } catch (LinkageError | VirtualMachineError error) {
                session.suiteFailed(suite, error);
            }
            session.end();
        }
    }

    /** A {@code Suite} only names tests that are found anyway. */
    private static boolean holdsTests(Class<?> type) {
        RunWith runner = type.getAnnotation(RunWith.class);
        if (Modifier.isAbstract(type.getModifiers()) || runner != null) {
            return runner != null && runner.value() != Suite.class && !Modifier.isAbstract(type.getModifiers());
        }
        for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.isAnnotationPresent(Test.class)) {
                    return true;
                }
            }
        }
        return TestCase.class.isAssignableFrom(type);
    }

    private void runSuite() {
        Runner runner = org.junit.runner.Request.aClass(suite).getRunner();
        if (!(runner instanceof ErrorReportingRunner)) {
            collect(runner.getDescription());
            try {
                new Filter() {
                    @Override
                    public boolean shouldRun(Description description) {
                        return wanted.containsKey(description);
                    }

                    @Override
                    public String describe() {
                        return "the tests that are waiting";
                    }
                }.apply(runner);
            } catch (NoTestsRemainException none) {
                return;
            }
            if (wanted.isEmpty()) {
                return;
            }
        }
        var notifier = new RunNotifier();
        notifier.addListener(this);
        runner.run(notifier);
    }

    /** Returns whether any test in it is wanted. */
    private boolean collect(Description description) {
        if (description.isTest() && description.getMethodName() != null) {
            Ignore ignored = description.getAnnotation(Ignore.class);
            int test = session.found(suite, description.getClassName(), description.getMethodName(),
                                     ignored == null ? null : ignored.value());
            if (test != Session.NONE) {
                wanted.putIfAbsent(description, new ArrayDeque<>());
                wanted.get(description).add(test);
            }
        }
        for (Description child : description.getChildren()) {
            if (collect(child)) {
                wanted.putIfAbsent(description, new ArrayDeque<>());
            }
        }
        return wanted.containsKey(description);
    }

    @Override
    public void testStarted(Description description) {
        Queue<Integer> tests = wanted.get(description);
        if (tests != null && !tests.isEmpty()) {
            session.begin(tests.remove());
        }
    }

    @Override
    public void testFailure(Failure failure) {
        if (!session.isRunning()) {
            session.suiteFailed(suite, failure.getException());
        } else if (failure.getException() instanceof TestTimedOutException) {
            session.noteTimeout(failure.getException());
        } else {
            session.noteException(failure.getException(), "");
        }
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        if (session.isRunning()) {
            session.note(Session.Outcome.SKIPPED, Reporter.messageOf(failure.getException()));
        } else {
            session.suiteFailed(suite, failure.getException());
        }
    }

    @Override
    public void testFinished(Description description) {
        session.endTestOf(suite);
    }
}
