package waymark.recorder;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import waymark.probe.Cost;
import waymark.probe.Probe;

/**
 * Counts the work from which time complexity is judged, past the budget too: a unit is a call, a pass of a loop or an
 * element that the JDK goes over. It also notes the sizes of the arguments of a thread's outermost call.
 */
final class Work {
    // The numbers of waymark::InputSize::Unit.
    private static final int NO_SIZE = 0;
    private static final int ITEMS = 1;
    private static final int NUMBER = 2;

    long units;
    /** The unit and the size of each argument in turn. */
    long[] sizes = new long[8];
    int sizeCount;
    /** A stream cannot be asked for its size, so that of its source stands for it. */
    private long streamed;

    void begin() {
        units = streamed = 0;
        sizeCount = 0;
    }

    /** A primitive is in {@code bits}. */
    void noteArgument(char type, long bits, Object argument) {
        if (argument instanceof Integer || argument instanceof Long) {
            note(NUMBER, Math.abs(((Number) argument).longValue()));
        } else if ("IJSB".indexOf(type) >= 0) {
            note(NUMBER, Math.abs(bits));
        } else {
            note(sizeOf(argument) < 0 ? NO_SIZE : ITEMS, items(argument));
        }
    }

    void chargeFor(Object made) {
        units += Math.max(sizeOf(made), 0);
    }

    /** Before the call, whose operands the frame holds. */
    void charge(Frame frame, Probe call) {
        Object first = frame.held[0];
        Cost cost = call.cost;
        // The commonest calls cost nothing, and asking for an interface is slow.
        boolean isFree = first instanceof ArrayList ? cost == Cost.INDEX || cost == Cost.ADD
                : (first instanceof HashMap || first instanceof HashSet) && (cost == Cost.LOOK_UP || cost == Cost.ADD);
        if (!isFree) {
            units += costOf(call, first, frame);
        }
    }

    private long costOf(Probe call, Object first, Frame frame) {
        boolean isTree = first instanceof SortedMap || first instanceof SortedSet;
        boolean isOrdered = isTree || first instanceof PriorityQueue;
        boolean isLinked = first instanceof LinkedList;
        return switch (call.cost) {
            case SCAN -> items(first);
            case LOOK_UP -> isTree ? depth(first) : first instanceof Set || first instanceof Map ? 0 : items(first);
            case ADD -> isOrdered ? depth(first) : 0;
            case TAKE -> isOrdered ? depth(first) : first instanceof List && !isLinked ? items(first) : 0;
            case INDEX -> isLinked ? distance(first, frame.numbers[1]) : 0;
            case SHIFT -> isLinked ? distance(first, frame.numbers[1]) : Math.max(0, items(first) - frame.numbers[1]);
            case HALVE -> depth(first);
            case SORT -> items(first) * depth(first);
            case STREAM -> streamed = items(first);
            case SORT_STREAM -> streamed * bitsOf(streamed);
            case ARGUMENT -> items(frame.held[1]);
            case COUNT -> Math.max(0, frame.numbers[call.operands.length() - 1]);
            default -> 0;
        };
    }

    private void note(int unit, long size) {
        if (sizeCount == sizes.length) {
            sizes = Arrays.copyOf(sizes, 2 * sizeCount);
        }
        sizes[sizeCount++] = unit;
        sizes[sizeCount++] = size;
    }

    private static long items(Object container) {
        return Math.max(sizeOf(container), 0);
    }

    private static long depth(Object container) {
        return bitsOf(items(container));
    }

    private static long bitsOf(long count) {
        return Long.SIZE - Long.numberOfLeadingZeros(count);
    }

    private static long distance(Object list, int index) {
        return Math.max(0, Math.min(index, items(list) - index));
    }

    /** Negative if it has none, or if asking could run the student's code. */
    private static int sizeOf(Object object) {
        if (object instanceof String || object instanceof StringBuilder) {
            return ((CharSequence) object).length();
        } else if (object != null && object.getClass().isArray()) {
            return Array.getLength(object);
        } else if ((object instanceof Collection || object instanceof Map) && Library.knowsItsSize(object)) {
            return object instanceof Map<?, ?> map ? map.size() : ((Collection<?>) object).size();
        }
        return -1;
    }
}
