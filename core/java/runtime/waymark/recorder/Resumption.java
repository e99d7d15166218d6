package waymark.recorder;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;

/**
 * Whether a JVM that began unrecorded has gone over to recording. The JVM takes a call site for a constant, and
 * compiles the code anew when it changes, so until then most probes cost nothing.
 */
final class Resumption {
    private static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(boolean.class, false));
    private static final MethodHandle ANSWER = SITE.dynamicInvoker();

    private Resumption() {}

    static boolean hasCome() {
        try {
            return (boolean) ANSWER.invokeExact();
        } catch (Error outOfStack) {
            throw outOfStack;
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    static void come() {
        SITE.setTarget(MethodHandles.constant(boolean.class, true));
    }
}
