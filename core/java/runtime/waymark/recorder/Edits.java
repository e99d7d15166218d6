package waymark.recorder;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import waymark.probe.Effect;

/** Repeats on a shadow what was just done to its container. Where it is not sure of that, the shadow goes stale. */
final class Edits {
    private static final Set<Class<?>> SEQUENCES =
            Set.of(ArrayList.class, LinkedList.class, ArrayDeque.class, Vector.class, Stack.class);
    private static final Set<Class<?>> KEYED = Set.of(HashMap.class, LinkedHashMap.class, TreeMap.class, HashSet.class,
                                                      LinkedHashSet.class, TreeSet.class);

    private final Shadows shadows;
    private final Snapshots snapshots;
    private final Primitives primitives;
    private final Budget budget;

    Edits(Shadows shadows, Snapshots snapshots, Primitives primitives, Budget budget) {
        this.shadows = shadows;
        this.snapshots = snapshots;
        this.primitives = primitives;
        this.budget = budget;
    }

    /** The elements in {@code [from, to)} of an array were stored to. */
    void stored(Object array, int from, int to) {
        Shadow shadow = shadows.find(array);
        if (shadow == null || shadow.isStale) {
            shadows.distrust(array);
        } else if (array instanceof Object[] items) {
            budget.spendOnElements(to - from, Budget.ELEMENT);
            for (int index = from; index < to; index++) {
                shadow.set(index, items[index]);
            }
            shadows.edited(shadow);
        } else if (primitives.update(shadow, from, to)) {
            shadows.edited(shadow);
        }
    }

    /** A method of the JDK's has returned. {@code numbers} are its int operands, each at its own index. */
    void called(Effect effect, Object[] operands, int[] numbers) {
        if (effect == Effect.ARRAY_COPY) {
            stored(operands[2], numbers[3], numbers[3] + numbers[4]);
            return;
        }
        Shadow shadow = shadows.find(operands[0]);
        if (shadow != null && !shadow.isStale && !shadow.isUnreadable && Snapshots.canLock(shadow.object, shadow.shape)
                && repeat(effect, shadow, operands, numbers)) {
            shadows.edited(shadow);
        } else {
            shadows.distrust(operands[0]);
        }
    }

    private boolean repeat(Effect effect, Shadow shadow, Object[] operands, int[] numbers) {
        if (effect == Effect.APPEND) {
            return shadow.shape.layout == Shape.Layout.BUILDER && appended(shadow, (CharSequence) shadow.object);
        }
        // A small one is read again, and so shows its keys in their true order.
        if (shadow.count() <= Journal.SMALL * shadow.shape.stride()) {
            return false;
        }
        if (KEYED.contains(shadow.shape.type)) {
            return (effect == Effect.KEYED || effect == Effect.ADD_LAST) && editedKey(shadow, operands[1]);
        }
        if (shadow.shape.type == PriorityQueue.class) {
            return editedHeap(effect, shadow);
        }
        if (!SEQUENCES.contains(shadow.shape.type)) {
            return false;
        }
        int count = shadow.count();
        boolean isStack = shadow.object instanceof Vector;
        return switch (effect) {
            case ADD_LAST -> spliced(shadow, count, 0, operands[1]);
            case ADD_FIRST -> spliced(shadow, 0, 0, operands[1]);
            case PUSH -> spliced(shadow, isStack ? count : 0, 0, operands[1]);
            case ADD_AT -> spliced(shadow, numbers[1], 0, operands[2]);
            case REMOVE_LAST -> spliced(shadow, count - 1, 1);
            case REMOVE_FIRST -> spliced(shadow, 0, 1);
            case POP -> spliced(shadow, isStack ? count - 1 : 0, 1);
            case REMOVE_AT -> spliced(shadow, numbers[1], 1);
            case SET_AT -> replaced(shadow, numbers[1]);
            case SWAP -> replaced(shadow, numbers[1]) && replaced(shadow, numbers[2]);
            default -> false;
        };
    }

    private boolean appended(Shadow shadow, CharSequence text) {
        int known = shadow.length;
        if (known <= Journal.SMALL * Journal.SMALL || text.length() < known
            || Character.isSurrogate(text.charAt(known - 1))) {
            return false;
        }
        shadow.length = text.length();
        budget.spend(4 * Budget.NODE + shadow.length - known);
        shadow.contents = Journal.extended(shadow.contents, text.subSequence(known, shadow.length).toString());
        return true;
    }

    private static int sizeOf(Object container) {
        return container instanceof Map<?, ?> map ? map.size() : ((Collection<?>) container).size();
    }

    private boolean spliced(Shadow shadow, int index, int removed, Object... inserted) {
        int stride = shadow.shape.stride();
        if (sizeOf(shadow.object) * stride != shadow.count() - removed + inserted.length
            || index + removed > shadow.count()) {
            return false;
        }
        shadows.addWeight((long) (inserted.length - removed) * Shadows.SLOT_BYTES);
        budget.spend(2L * shadow.splice(index, removed, inserted, 0, inserted.length));
        return true;
    }

    private static boolean replaced(Shadow shadow, int index) {
        if (sizeOf(shadow.object) != shadow.count()) {
            return false;
        }
        shadow.set(index, ((List<?>) shadow.object).get(index));
        return true;
    }

    /** A heap changes along one path between its top and its bottom. */
    private boolean editedHeap(Effect effect, Shadow shadow) {
        Object[] heap = Library.heapOf(shadow.object);
        int count = shadow.count();
        if (heap == null || heap.length < sizeOf(shadow.object)) {
            return false;
        }
        if (effect == Effect.ADD_LAST && heap.length > count && spliced(shadow, count, 0, heap[count])) {
            for (int index = count; index > 0;) {
                index = (index - 1) / 2;
                shadow.set(index, heap[index]);
            }
            return true;
        }
        if (effect == Effect.REMOVE_FIRST && spliced(shadow, count - 1, 1)) {
            followSinking(shadow, heap, 0);
            return true;
        }
        return false;
    }

    /** The path goes on to the child that has moved up. Where both held that object, it may be either. */
    private void followSinking(Shadow shadow, Object[] heap, int index) {
        budget.spend(Budget.ELEMENT);
        shadow.set(index, heap[index]);
        for (int child = 2 * index + 1; child <= 2 * index + 2 && child < shadow.count(); child++) {
            if (shadow.slot(child).item == heap[index]) {
                followSinking(shadow, heap, child);
            }
        }
    }

    /** The order of a set or map does not count, so a new key goes to the end, and the last one fills a hole. */
    private boolean editedKey(Shadow shadow, Object key) {
        int stride = shadow.shape.stride();
        int count = shadow.count();
        int growth = sizeOf(shadow.object) * stride - count;
        if (stride == 1 && growth == 0) {
            return true;
        }
        if (!canLookUp(shadow.object, key)) {
            shadow.keys = null;
            return stride == 1 && growth == 1 && spliced(shadow, count, 0, key);
        }
        Map<Integer, Slot> keys = keysOf(shadow);
        int id = snapshots.take(key);
        Slot slot = keys.get(id);
        Object value = stride == 2 && growth >= 0 ? ((Map<?, ?>) shadow.object).get(key) : null;
        if (slot == null) {
            if (growth != stride
                || !spliced(shadow, count, 0, stride == 1 ? new Object[] {key} : new Object[] {key, value})) {
                return growth == 0;
            }
            keys.put(id, shadow.slot(count));
        } else if (growth == 0) {
            shadow.set(shadow.indexOf(slot) + 1, value);
        } else {
            Object lastKey = shadow.slot(count - stride).item;
            for (int offset = 0; offset < stride; offset++) {
                shadow.set(shadow.indexOf(slot) + offset, shadow.slot(count - stride + offset).item);
            }
            if (isPlainKey(lastKey)) {
                keys.put(snapshots.take(lastKey), slot);
            }
            keys.remove(id);
            return spliced(shadow, count - stride, stride);
        }
        return true;
    }

    /** Whether equal keys have one value, and finding the key runs only the JDK's code. */
    private static boolean canLookUp(Object container, Object key) {
        return isPlainKey(key) && !(container instanceof SortedMap<?, ?> map && map.comparator() != null)
                && !(container instanceof SortedSet<?> set && set.comparator() != null);
    }

    private static boolean isPlainKey(Object key) {
        return key instanceof String || key instanceof Integer || key instanceof Long || key instanceof Character;
    }

    private Map<Integer, Slot> keysOf(Shadow shadow) {
        if (shadow.keys == null) {
            budget.spendOnElements(shadow.count(), Budget.NODE);
            shadow.keys = new HashMap<>();
            for (int index = 0; index < shadow.count(); index += shadow.shape.stride()) {
                Slot slot = shadow.slot(index);
                if (isPlainKey(slot.item)) {
                    shadow.keys.put(snapshots.take(slot.item), slot);
                }
            }
        }
        return shadow.keys;
    }
}
