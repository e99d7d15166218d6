package waymark.harness;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Finds and runs the JUnit 5 tests of one class. A method is one test, however many cases it turns out to have, since
 * which tests there are must not depend on the student's code.
 */
final class JUnit5Driver implements PostDiscoveryFilter, TestExecutionListener {
    private final Session session;
    private final Class<?> suite;
    /** Those that are not over, in the order in which they will run. */
    private final Map<UniqueId, Integer> wanted = new LinkedHashMap<>();

    private JUnit5Driver(Session session, Class<?> suite) {
        this.session = session;
        this.suite = suite;
    }

    /** Searching the class path for more would take time, and could find something of the student's. */
    static Launcher launcher() {
        return LauncherFactory.create(LauncherConfig.builder()
                .enableTestEngineAutoRegistration(false)
                .enableLauncherSessionListenerAutoRegistration(false)
                .enableLauncherDiscoveryListenerAutoRegistration(false)
                .enablePostDiscoveryFilterAutoRegistration(false)
                .enableTestExecutionListenerAutoRegistration(false)
                .addTestEngines(new JupiterTestEngine())
                .build());
    }

    static void run(Session session) {
        Launcher launcher = launcher();
        for (Class<?> suite : session.classes()) {
            var driver = new JUnit5Driver(session, suite);
            try {
                TestPlan plan = launcher.discover(LauncherDiscoveryRequestBuilder.request()
                        .selectors(DiscoverySelectors.selectClass(suite))
                        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                        .filters(driver)
                        .build());
                if (!driver.wanted.isEmpty()) {
                    launcher.execute(plan, driver);
                }
            } catch (RuntimeException | LinkageError | VirtualMachineError error) {
                // JUnit lets an OutOfMemoryError through.
                driver.failed(error, "");
            }
            session.end();
        }
    }

    @Override
    public FilterResult apply(TestDescriptor descriptor) {
        if (descriptor.getSource().orElse(null) instanceof MethodSource method) {
            Disabled disabled = method.getJavaMethod().getAnnotation(Disabled.class);
            for (Class<?> owner = method.getJavaClass(); disabled == null && owner != null;
                 owner = owner.getEnclosingClass()) {
                disabled = owner.getAnnotation(Disabled.class);
            }
            int test = session.found(suite, method.getClassName(), method.getMethodName(),
                                     disabled == null ? null : disabled.value());
            if (test == Session.NONE) {
                return FilterResult.excluded("not waiting");
            }
            wanted.put(descriptor.getUniqueId(), test);
        }
        return FilterResult.included("waiting");
    }

    @Override
    public void executionStarted(TestIdentifier identifier) {
        if (wanted.containsKey(identifier.getUniqueIdObject())
            || identifier.getSource().orElse(null) instanceof ClassSource) {
            beginNextIn(identifier.getUniqueIdObject());
        }
    }

    @Override
    public void executionSkipped(TestIdentifier identifier, String reason) {
        while (beginNextIn(identifier.getUniqueIdObject())) {
            session.note(Session.Outcome.SKIPPED, reason);
            endNextIn(identifier.getUniqueIdObject());
        }
        beginSibling(identifier);
    }

    @Override
    public void executionFinished(TestIdentifier identifier, TestExecutionResult result) {
        UniqueId id = identifier.getUniqueIdObject();
        boolean isCase = !wanted.containsKey(id) && !(identifier.getSource().orElse(null) instanceof ClassSource)
                         && session.isRunning();
        if (isCase) {
            Throwable error = result.getThrowable().orElse(null);
            if (result.getStatus() == TestExecutionResult.Status.FAILED) {
                note(result, identifier.getDisplayName() + ": ");
            } else if (identifier.isTest()) {
                session.noteCase(error != null, error == null ? "" : Reporter.messageOf(error));
            }
            return;
        }
        if (nextIn(id) == null && result.getStatus() == TestExecutionResult.Status.FAILED) {
            note(result, ""); // The class's tear-down.
        }
        // What is left of a class that has finished did not run, for the cause that the class gives.
        while (beginNextIn(id)) {
            note(result, "");
            if (!wanted.containsKey(id)) {
                session.note(Session.Outcome.SKIPPED, "The test did not run");
            }
            endNextIn(id);
        }
        beginSibling(identifier);
    }

    /** JUnit makes a test's instance before it says that the test starts, and a field's initialiser is part of it. */
    private void beginSibling(TestIdentifier identifier) {
        if (identifier.getSource().orElse(null) instanceof MethodSource) {
            beginNextIn(identifier.getParentIdObject().orElseThrow());
        }
    }

    private UniqueId nextIn(UniqueId container) {
        for (UniqueId id : wanted.keySet()) {
            if (id.hasPrefix(container)) {
                return id;
            }
        }
        return null;
    }

    private boolean beginNextIn(UniqueId container) {
        UniqueId next = nextIn(container);
        if (next != null) {
            session.begin(wanted.get(next));
        }
        return next != null;
    }

    private void endNextIn(UniqueId container) {
        wanted.remove(nextIn(container));
        session.endTestOf(suite);
    }

    private void note(TestExecutionResult result, String prefix) {
        Throwable error = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            session.note(Session.Outcome.SKIPPED, error == null ? "" : Reporter.messageOf(error));
        } else if (error != null) {
            failed(error, prefix);
        }
    }

    private void failed(Throwable error, String prefix) {
        if (!session.isRunning()) {
            session.suiteFailed(suite, error);
        } else if (isTimeout(error)) {
            session.noteTimeout(error);
        } else {
            session.noteException(error, prefix);
        }
    }

    /** By {@code @Timeout}, {@code assertTimeout} or {@code assertTimeoutPreemptively}. */
    private static boolean isTimeout(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            String name = frame.getClassName();
            if (!name.startsWith("org.junit.")) {
                break;
            }
            if (name.contains("AssertTimeout") || error instanceof TimeoutException) {
                return true;
            }
        }
        return false;
    }
}
