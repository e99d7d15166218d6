package waymark.recorder;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;

/**
 * Which of the JDK's containers can be read without calling anything of their elements, their comparator or a subclass,
 * and how. The others, such as a part of a sorted map, are opaque.
 */
final class Library {
    enum Access {
        /** Holds its own elements. */
        OWN,
        /** The same, but takes a lock, which a thread that waits for the recorder may hold. */
        LOCKED,
        /** Shows the elements of another, or changes unseen. */
        VIEW,
        /** Passes every call on to a container that may be of any class. */
        WRAPPER
    }

    private static final ClassValue<Boolean> KNOWS_ITS_SIZE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return accessTo(type) == Access.OWN || accessTo(type) == Access.LOCKED
                    || type.getEnclosingClass() == Arrays.class;
        }
    };
    private static Field treeSetMap;
    private static Field heapArray;

    private Library() {}

    /** A part of a sorted set counts its elements by comparing them. */
    static boolean knowsItsSize(Object container) {
        try {
            return KNOWS_ITS_SIZE.get(container.getClass())
                    && (!(container instanceof TreeSet) || mapOf(container) instanceof TreeMap);
        } catch (NoSuchFieldException unknown) {
            return false;
        }
    }

    private static Object mapOf(Object treeSet) throws NoSuchFieldException {
        if (treeSetMap == null) {
            treeSetMap = TreeSet.class.getDeclaredField("m");
        }
        return Journal.field(treeSet, treeSetMap);
    }

    /** The array of a PriorityQueue, with spare room at its end. Null if this JDK keeps it elsewhere. */
    static Object[] heapOf(Object queue) {
        try {
            if (heapArray == null) {
                heapArray = PriorityQueue.class.getDeclaredField("queue");
            }
            return (Object[]) Journal.field(queue, heapArray);
        } catch (NoSuchFieldException unknown) {
            return null;
        }
    }

    /** Null if the class is not known to be safe. */
    static Access accessTo(Class<?> type) {
        String name = type.getName();
        if (name.equals("java.lang.StringBuilder") || name.equals("java.lang.StringBuffer")) {
            return name.endsWith("Builder") ? Access.OWN : Access.LOCKED;
        }
        if (!name.startsWith("java.util.")) {
            return null;
        }
        name = name.substring("java.util.".length());
        if (name.startsWith("Collections$Unmodifiable") || name.startsWith("Collections$Synchronized")) {
            return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type) ? Access.WRAPPER : null;
        }
        return switch (name) {
            case "ArrayList", "LinkedList", "ArrayDeque", "PriorityQueue", "HashSet", "LinkedHashSet", "TreeSet",
                 "HashMap", "LinkedHashMap", "TreeMap", "IdentityHashMap", "EnumMap", "RegularEnumSet", "JumboEnumSet",
                 "Optional", "KeyValueHolder", "AbstractMap$SimpleEntry", "AbstractMap$SimpleImmutableEntry",
                 "ImmutableCollections$List12", "ImmutableCollections$ListN", "ImmutableCollections$SubList",
                 "ImmutableCollections$Set12", "ImmutableCollections$SetN", "ImmutableCollections$Map1",
                 "ImmutableCollections$MapN", "Collections$EmptyList", "Collections$EmptySet", "Collections$EmptyMap",
                 "Collections$SingletonList", "Collections$SingletonSet", "Collections$SingletonMap",
                 "Collections$CopiesList", "concurrent.ConcurrentHashMap", "concurrent.ConcurrentLinkedQueue",
                 "concurrent.ConcurrentLinkedDeque", "concurrent.ConcurrentSkipListMap",
                 "concurrent.CopyOnWriteArrayList", "concurrent.atomic.AtomicInteger", "concurrent.atomic.AtomicLong",
                 "concurrent.atomic.AtomicBoolean", "concurrent.atomic.AtomicReference" -> Access.OWN;
            case "Vector", "Stack", "Hashtable", "concurrent.ArrayBlockingQueue", "concurrent.LinkedBlockingQueue",
                 "concurrent.LinkedBlockingDeque", "concurrent.PriorityBlockingQueue" -> Access.LOCKED;
            case "Arrays$ArrayList", "ArrayList$SubList", "HashMap$KeySet", "HashMap$Values", "HashMap$EntrySet",
                 "HashMap$Node", "HashMap$TreeNode", "LinkedHashMap$LinkedKeySet", "LinkedHashMap$LinkedValues",
                 "LinkedHashMap$LinkedEntrySet", "LinkedHashMap$Entry", "TreeMap$Entry" -> Access.VIEW;
            default -> null;
        };
    }

    /** Whether the class's own way to list its elements calls nothing that a subclass can override. */
    static boolean canReadSubclasses(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "ArrayList", "LinkedList", "ArrayDeque", "PriorityQueue", "Vector", "Stack", "HashSet",
                    "LinkedHashSet", "TreeSet", "HashMap", "LinkedHashMap", "TreeMap" -> true;
            default -> false;
        };
    }

    /** The names of the parts of what is shown as an object, or null for a collection. */
    static String[] partsOf(Class<?> type) {
        if (Map.Entry.class.isAssignableFrom(type)) {
            return new String[] {"key", "value"};
        }
        return type == Optional.class || type.getSimpleName().startsWith("Atomic") ? new String[] {"value"} : null;
    }

    /** The container that a wrapper passes its calls on to. */
    static Object wrapped(Object wrapper) throws NoSuchFieldException {
        Class<?> top = wrapper.getClass();
        while (top.getSuperclass() != Object.class) {
            top = top.getSuperclass();
        }
        return field(wrapper, top, wrapper instanceof Map ? "m" : "c");
    }

    /** The elements, or keys and values in turn. Null if they cannot be read safely. */
    static Object[] itemsOf(Object container, Shape shape) throws NoSuchFieldException {
        if (shape.layout == Shape.Layout.OBJECT) {
            return container instanceof Map.Entry<?, ?> entry ? new Object[] {entry.getKey(), entry.getValue()}
                                                              : new Object[] {valueOf(container)};
        }
        if (container instanceof HashSet || container instanceof TreeSet) {
            Object map = container instanceof HashSet ? field(container, HashSet.class, "map") : mapOf(container);
            return accessTo(map.getClass()) == null ? null : itemsOf(map, map.getClass(), false);
        }
        if (container instanceof Map) {
            return itemsOf(container, shape.base, true);
        }
        if (shape.isView() && container.getClass().getEnclosingClass() != Arrays.class && !isOfTheJdk(container)) {
            return null;
        }
        return shape.type == shape.base ? ((Collection<?>) container).toArray()
                                        : Journal.toArrayAs(shape.base, container);
    }

    /** A view may call methods of its container that a subclass overrides. */
    private static boolean isOfTheJdk(Object view) throws NoSuchFieldException {
        Object whole = field(view, view.getClass(), view instanceof List ? "root" : "this$0");
        return whole.getClass().getModule().isNamed();
    }

    private static Object[] itemsOf(Object map, Class<?> base, boolean withValues) {
        var items = new ArrayList<Object>();
        Journal.forEachAs(base, map, new BiConsumer<>() {
            @Override
            public void accept(Object key, Object value) {
                items.add(key);
                if (withValues) {
                    items.add(value);
                }
            }
        });
        return items.toArray();
    }

    private static Object valueOf(Object holder) {
        if (holder instanceof Optional<?> optional) {
            return optional.orElse(null);
        } else if (holder instanceof AtomicReference<?> reference) {
            return reference.get();
        } else if (holder instanceof AtomicBoolean truth) {
            return truth.get();
        }
        return ((Number) holder).longValue();
    }

    private static Object field(Object object, Class<?> owner, String name) throws NoSuchFieldException {
        return Journal.field(object, owner.getDeclaredField(name));
    }
}
