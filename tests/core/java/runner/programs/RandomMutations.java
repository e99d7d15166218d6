import java.util.*;

/** Changes aliased containers at random. It hands each state to `shown`, and prints the literal that it should be. */
public class RandomMutations {
    private static final class Box {
        private int number;
        private Object inside;
    }

    private final Random random = new Random(7);
    private final int[] numbers = new int[70];
    private final List<Integer> list = new ArrayList<>();
    private final List<Object> linked = new LinkedList<>();
    private final Deque<Integer> deque = new ArrayDeque<>();
    private final Stack<Object> stack = new Stack<>();
    private final Map<String, Object> map = new HashMap<>();
    private final Set<Integer> set = new TreeSet<>();
    private final Queue<Integer> heap = new PriorityQueue<>((one, other) -> one < other ? -1 : 1);
    private final StringBuilder text = new StringBuilder("x".repeat(250));
    private final Box box = new Box();
    private final int[] small = new int[3];
    private final Object[] cells = new Object[20];
    private final List<Object> view = Arrays.asList(cells);
    private final Object[] root = {
            numbers, list, linked, deque, stack, map, set, heap, text, box, view, Collections.unmodifiableList(list)};

    public static void main(String[] arguments) {
        var program = new RandomMutations();
        for (int round = 0; round < 3000; round++) {
            program.mutate(round < 400 || round % 3 == 0 ? program.random.nextInt(8) : program.random.nextInt(36),
                           program.random.nextInt(40));
            Object[] seen = program.root;
            if (round % 12 == 11) {
                System.out.println(literal(shown(seen)));
            }
        }
    }

    private static Object shown(Object state) {
        return state;
    }

    private Object item(int n) {
        return n % 5 == 0 ? small : n % 7 == 0 ? box : n % 11 == 0 ? null : (Object) n;
    }

    private void mutate(int kind, int n) {
        switch (kind) {
            case 0 -> list.add(n);
            case 1 -> linked.add(n % (linked.size() + 1), item(n));
            case 2 -> deque.push(n);
            case 3 -> stack.push(item(n));
            case 4 -> map.put("k" + n, item(n + kind + list.size()));
            case 5 -> {
                set.add(n);
                heap.offer(n / 3);
                heap.add(n % 2 == 0 ? heap.poll() + 2 : n);
            }
            case 6 -> deque.offer(n);
            case 7 -> text.append(n).append('y');
            case 8 -> numbers[n] += n;
            case 9 -> System.arraycopy(numbers, n, numbers, n / 2, 9);
            case 10 -> Arrays.sort(numbers, n, n + 20);
            case 11 -> list.set(n % list.size(), n);
            case 12 -> list.add(list.remove(n % list.size()));
            case 13 -> Collections.swap(list, n % list.size(), 0);
            case 14 -> linked.remove(n % linked.size());
            case 15 -> deque.poll();
            case 16 -> deque.pollLast();
            case 17 -> stack.pop();
            case 18 -> map.remove("k" + n);
            case 19 -> map.computeIfAbsent("k" + n, key -> small);
            case 20 -> set.remove(n);
            case 21 -> small[n % 3]++;
            case 22 -> box.number = n;
            case 23 -> box.inside = n % 2 == 0 ? small : numbers;
            case 24 -> cells[n / 2] = item(n);
            case 25 -> view.set(n / 2, item(n));
            case 26 -> text.setCharAt(n, 'z');
            case 27 -> list.subList(0, 5).sort(null);
            case 28 -> List.of(n, n + 1).forEach(deque::addFirst);
            case 29 -> map.entrySet().iterator().next().setValue(n);
            case 30 -> {
                Iterator<Integer> members = set.iterator();
                members.next();
                members.remove();
            }
            case 31 -> Outside.keep(n % 2 == 0 ? small : numbers);
            case 32 -> Outside.changeWhatIsKept();
            case 33 -> {
                try {
                    list.replaceAll(element -> 100 / (element - n));
                } catch (ArithmeticException halfWay) {
                    set.add(n);
                }
            }
            case 34 -> map.merge("count", 1, (old, one) -> old instanceof Integer count ? count + 1 : one);
            default -> list.remove(Integer.valueOf(n));
        }
    }

    private static String literal(Object value) {
        var parts = new ArrayList<String>();
        if (value instanceof Box box) {
            return "Box(number=" + box.number + ", inside=" + literal(box.inside) + ")";
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> parts.add("'" + key + "': " + literal(item)));
        } else if (value instanceof Object[] items) {
            for (Object item : items) {
                parts.add(literal(item));
            }
        } else if (value instanceof Collection<?> items) {
            return value instanceof Set ? "set(" + literal(items.toArray()) + ")" : literal(items.toArray());
        } else {
            return value instanceof int[] items ? Arrays.toString(items)
            : value instanceof StringBuilder    ? "'" + value + "'"
                                                : "" + value;
        }
        return (value instanceof Map ? "{" : "[") + String.join(", ", parts) + (value instanceof Map ? "}" : "]");
    }
}
