package waymark.instrument;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import waymark.probe.Cost;
import waymark.probe.Effect;

/** What the JDK's methods do to their operands. One that is not known here may change any. */
final class Effects {
    private static final Set<String> PURE_CLASSES = Set.of(
            "java/lang/String", "java/lang/Math", "java/lang/StrictMath", "java/lang/Integer", "java/lang/Long",
            "java/lang/Double", "java/lang/Float", "java/lang/Short", "java/lang/Byte", "java/lang/Boolean",
            "java/math/BigInteger", "java/math/BigDecimal", "java/util/Objects", "java/util/Comparator",
            "java/util/Optional", "java/util/Scanner", "java/io/PrintStream");
    private static final Pattern READERS = Pattern.compile(String.join("|",
            "get|get(OrDefault|First|Last|Key|Value|Class|Message)|size|length|empty|element|elementAt|search",
            "(is|has|contains|peek|first|last|floor|ceiling|higher|lower|compare|copyOf|next|previous)([A-Z]\\w*)?",
            "indexOf|(deepT|t)oString|(deepE|e)quals|(deepH|h)ashCode|clone|binarySearch|mismatch|max|min|frequency",
            "of|name|ordinal|charAt|substring|readLine|print(ln|f)?|(int|long|double)Value"));
    private static final Pattern SHARERS = Pattern.compile(String.join("|",
            "(i|listI|spli)terator|stream|parallelStream|keySet|values|entrySet|asList|forEach|<init>",
            "(unmodifiable|synchronized|descending|head|tail|sub)[A-Z]\\w*"));
    private static final Pattern COLLECTIONS =
            Pattern.compile("java/util/\\w*(List|Set|Map|Deque|Queue|Stack|Vector)|java/lang/StringBu\\w*");
    private static final Pattern CHARGED = Pattern.compile("java/util/\\w+|java/lang/(String\\w*|System)|\\[.*");
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final Map<String, Effect> EDITS = new HashMap<>();

    static {
        edit(Effect.ADD_LAST, OBJECT, "add", "addLast", "offer", "offerLast", "addElement");
        edit(Effect.ADD_FIRST, OBJECT, "addFirst", "offerFirst");
        edit(Effect.PUSH, OBJECT, "push");
        edit(Effect.ADD_AT, "I" + OBJECT, "add");
        edit(Effect.SET_AT, "I" + OBJECT, "set");
        edit(Effect.REMOVE_LAST, "", "removeLast", "pollLast");
        edit(Effect.REMOVE_FIRST, "", "remove", "removeFirst", "poll", "pollFirst");
        edit(Effect.POP, "", "pop");
        edit(Effect.REMOVE_AT, "I", "remove");
        edit(Effect.KEYED, OBJECT, "remove");
        edit(Effect.KEYED, OBJECT + OBJECT, "put", "putIfAbsent", "replace");
        edit(Effect.KEYED, OBJECT + "Ljava/util/function/Function;", "computeIfAbsent");
        edit(Effect.KEYED, OBJECT + "Ljava/util/function/BiFunction;", "compute", "computeIfPresent");
        edit(Effect.KEYED, OBJECT + OBJECT + "Ljava/util/function/BiFunction;", "merge");
    }

    private Effects() {}

    private static void edit(Effect effect, String parameters, String... methods) {
        for (String method : methods) {
            EDITS.put(method + "(" + parameters, effect);
        }
    }

    static Effect of(String owner, String method, String descriptor, boolean isStatic) {
        if (PURE_CLASSES.contains(owner)) {
            return method.equals("getChars") || descriptor.equals("(II[BI)V") ? Effect.CHANGES : Effect.READS;
        }
        if (isStatic && owner.equals("java/lang/System") && method.equals("arraycopy")) {
            return Effect.ARRAY_COPY;
        }
        if (isStatic && owner.equals("java/util/Collections") && method.equals("swap")) {
            return Effect.SWAP;
        }
        Effect edit = isStatic ? null : EDITS.get(method + descriptor.substring(0, descriptor.indexOf(')')));
        if (edit != null || (!isStatic && method.equals("append"))) {
            return edit != null ? edit : Effect.APPEND;
        }
        // Such as `buffer.get(array)` and `random.nextBytes(array)`.
        boolean fillsArray = !isStatic && descriptor.substring(0, descriptor.indexOf(')')).contains("[");
        boolean copies = (method.equals("<init>") && COLLECTIONS.matcher(owner).matches())
                         || (method.equals("toArray") && !fillsArray);
        if (copies || (!fillsArray && READERS.matcher(method).matches())) {
            return Effect.READS;
        }
        return SHARERS.matcher(method).matches() || (owner.startsWith("java/util/stream/") && !method.equals("collect"))
                ? Effect.SHARES
                : Effect.CHANGES;
    }

    static Cost costOf(String owner, String method, String descriptor) {
        boolean takesIndex = descriptor.startsWith("(I");
        boolean takesObject = descriptor.startsWith("(L") || descriptor.startsWith("([");
        boolean isUtility = owner.equals("java/util/Arrays") || owner.equals("java/util/Collections");
        if (owner.startsWith("java/util/stream/")) {
            boolean isOfArray = method.equals("of") && descriptor.startsWith("([");
            return method.equals("sorted") ? Cost.SORT_STREAM : isOfArray ? Cost.STREAM : Cost.NONE;
        }
        if (!CHARGED.matcher(owner).matches()) {
            return Cost.NONE;
        }
        return switch (method) {
            case "sort", "parallelSort" -> Cost.SORT;
            case "stream", "parallelStream", "chars" -> Cost.STREAM;
            case "binarySearch" -> Cost.HALVE;
            case "arraycopy" -> Cost.COUNT;
            case "<init>", "clone", "copyOf", "copyOfRange", "toArray", "toCharArray", "getBytes", "substring",
                    "concat", "repeat", "toString", "join", "toLowerCase", "toUpperCase", "trim", "strip" ->
                Cost.RESULT;
            case "indexOf", "lastIndexOf", "containsValue", "equals", "compareTo", "fill", "setAll", "reverse",
                    "shuffle", "rotate", "frequency", "split", "replaceAll", "removeIf", "removeAll",
                    "retainAll" ->
                Cost.SCAN;
            case "max", "min" -> isUtility ? Cost.SCAN : Cost.NONE;
            case "addAll", "putAll", "containsAll" -> takesIndex ? Cost.SCAN : Cost.ARGUMENT;
            case "contains", "containsKey", "getOrDefault", "floor", "ceiling", "higher", "lower", "floorKey",
                    "ceilingKey", "higherKey", "lowerKey" ->
                Cost.LOOK_UP;
            case "get", "set" -> owner.endsWith("Map") ? Cost.LOOK_UP : takesIndex ? Cost.INDEX : Cost.NONE;
            case "add", "offer", "put", "putIfAbsent", "merge", "compute", "computeIfAbsent" ->
                takesIndex ? Cost.SHIFT : Cost.ADD;
            case "remove" -> takesIndex ? Cost.SHIFT : takesObject ? Cost.LOOK_UP : Cost.TAKE;
            case "poll", "pollFirst", "removeFirst" -> Cost.TAKE;
            case "insert", "delete", "deleteCharAt" -> takesIndex ? Cost.SHIFT : Cost.NONE;
            default -> Cost.NONE;
        };
    }

    /** Whether a value of this static type can be or hold anything that changes. */
    static boolean mayChange(Type type) {
        String name = type.getInternalName();
        return type.getSort() >= Type.ARRAY && !(PURE_CLASSES.contains(name) && name.startsWith("java/lang/"));
    }
}
