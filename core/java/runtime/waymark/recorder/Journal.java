package waymark.recorder;

import java.lang.reflect.Field;
import java.util.function.BiConsumer;

/**
 * The value store and the journal of this process, which are native: see core/java/recorder. A value is its id there.
 * Callers hold the recorder's lock.
 */
final class Journal {
    static final int NO_VALUE = -1;

    // The numbers of waymark::Kind.
    static final int BIG_INTEGER = 8;
    static final int TEXT = 9;
    static final int TEMPORAL = 11;
    static final int ENUM_MEMBER = 12;
    static final int PATH = 13;
    static final int SEQUENCE = 15;
    static final int SET = 16;
    static final int DICT = 17;
    static final int OBJECT = 18;
    static final int RATIO = 20;
    static final int LINKED = 24;

    /** A container of at most so many elements is one node, so that editing it gains nothing over making it anew. */
    static final int SMALL = 16;

    private Journal() {}

    static native int name(String text);

    static native int none(int type);

    static native int truth(int type, boolean value);

    static native int integer(int type, long value);

    static native int real(int type, double value, boolean isSingle);

    static native int opaque(int type);

    static native int cycle(int number);

    static native int text(int kind, int type, String text);

    static native int extended(int text, String more);

    static native int entry(int key, int value);

    static native int container(int kind, int type, int[] elements, int count);

    static native int spliced(int container, int position, int removed, int[] inserted, int count);

    /** Whether the value is or holds a cycle. */
    static native boolean isCyclic(int value);

    /** Asks the ChangeDetector about two snapshots of one object. Gives its effort, as the complement for a change. */
    static native int compare(int watcher, int before, int after);

    static native long storedBytes();

    /** {@code numbers} are the kind, file, line, column, end column, and the first and last line of the loop. */
    static native int site(int[] numbers, String function, String variable, boolean isGlobal);

    static native void observation(int site, int value);

    static native void enter(int site);

    static native void leave();

    static native void thread(int number);

    static native void file(String path, String text);

    static native void test(String name, String file);

    static native void phase(int test);

    static native void outcome(int test, int outcome, String message);

    static native void gap(int test);

    /** {@code sizes} holds the unit and the size of each argument in turn. */
    static native void measurement(int test, int heading, String function, long work, long[] sizes, int count);

    static native void output(int test, boolean isError, byte[] bytes, int start, int count);

    static native void failure(int test, int status, String message, String trace, String file, int line);

    /** A field of reference type, even a private one of the JDK's. */
    static native Object field(Object object, Field field);

    /** Calls the method of {@code base}, whatever overrides it. */
    static native Object[] toArrayAs(Class<?> base, Object collection);

    static native void forEachAs(Class<?> base, Object map, BiConsumer<Object, Object> action);
}
