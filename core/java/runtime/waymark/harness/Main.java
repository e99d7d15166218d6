package waymark.harness;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import waymark.probe.Program;
import waymark.recorder.Recorder;

/** Runs a student's main program, or lists or runs unit tests, as the request in the working folder says. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException {
        var request = new Request();
        Runtime.getRuntime().load(request.one("recorder"));
        Program program = Program.fromBytes(Request.read(".waymark/program"));
        Recorder recorder = Recorder.start(program, request.has("reflection"), !request.has("unrecorded"));
        var reporter = new Reporter(request, program, recorder);
        redirectOutput(recorder);
        if (request.has("main")) {
            runProgram(request, recorder, reporter);
            return;
        }
        var session = new Session(request, recorder, reporter);
        if (request.has("junit4")) {
            JUnit4Driver.run(session);
        }
        if (request.has("junit5")) {
            JUnit5Driver.run(session);
        }
        session.finish();
    }

    /** Straight into the journal, so that each piece has its step. */
    private static void redirectOutput(Recorder recorder) {
        System.setOut(streamInto(recorder, false));
        System.setErr(streamInto(recorder, true));
    }

    private static PrintStream streamInto(Recorder recorder, boolean isError) {
        var journal = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int count) {
                Objects.checkFromIndexSize(start, count, bytes.length);
                recorder.output(isError, bytes, start, count);
            }
        };
        return new PrintStream(journal, true, StandardCharsets.UTF_8) {
            /** One test must not silence the next. */
            @Override
            public void close() {
                flush();
            }
        };
    }

    /** The JVM then waits for the program's threads, as it would untraced. */
    private static void runProgram(Request request, Recorder recorder, Reporter reporter) {
        int test = request.has("test name") ? recorder.declareTest(request.one("test name"), request.one("test file"))
                                            : Recorder.NO_TEST;
        recorder.beginPhase(test, request.observations(), request.patienceNanos());
        recorder.observeImports(request.all("spare file"));
        Thread.setDefaultUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
            @Override
            public void uncaughtException(Thread thread, Throwable error) {
                reporter.record(error);
            }
        });
        try {
            Method main = Class.forName(request.one("main"), false, Main.class.getClassLoader())
                                  .getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (ReflectiveOperationException | LinkageError | VirtualMachineError error) {
            reporter.record(error instanceof InvocationTargetException ? error.getCause() : error);
            Runtime.getRuntime().halt(1);
        }
    }
}
