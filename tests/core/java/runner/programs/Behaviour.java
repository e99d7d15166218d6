import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Prints what would differ if tracing called the program's own code, or changed what it does. */
@SuppressWarnings("fallthrough")
public class Behaviour {
    static int calls;

    static final class Spy implements Comparable<Spy>, Iterable<Spy> {
        final int id;

        Spy(int id) {
            this.id = id;
        }

        @Override public int hashCode() { return ++calls * 0 + id; }
        @Override
        public boolean equals(Object other) {
            return ++calls > 0 && other instanceof Spy spy && spy.id == id;
        }
        @Override public String toString() { return "spy " + ++calls; }
        @Override public int compareTo(Spy other) { return ++calls * 0 + id - other.id; }
        @Override public Iterator<Spy> iterator() { return List.of(new Spy(++calls)).iterator(); }
    }

    static final class Counting extends ArrayList<Spy> {
        private static final long serialVersionUID = 1;

        @Override public int size() { return ++calls * 0 + super.size(); }
        @Override public Object[] toArray() { return new Object[++calls]; }
        @Override public Iterator<Spy> iterator() { return ++calls > 0 ? super.iterator() : null; }
    }

    static final class Made extends AbstractList<Integer> {
        @Override public Integer get(int index) { return ++calls; }
        @Override public int size() { return ++calls * 0 + 2; }
    }

    /** For a {@code try} in the arguments, the compiler puts the unconstructed {@code this} aside. */
    record Parsed(int number) {
        Parsed(String text) {
            this(switch (text.length()) {
                case 0 -> 0;
                default -> {
                    try {
                        yield Integer.parseInt(text);
                    } catch (NumberFormatException error) {
                        yield -1;
                    }
                }
            });
        }
    }

    sealed interface Shape permits Square, Circle {
        default String label() { return getClass().getSimpleName(); }
    }

    record Square(int side) implements Shape {
        Square {
            if (side < 0) throw new IllegalArgumentException("side " + side);
        }
    }

    record Circle(double radius, Spy owner) implements Shape {}

    enum Size { SMALL { @Override int weight() { return 1; } }, LARGE; int weight() { return 9; } }

    static class Base {
        final long start;
        Base(long start) { this.start = start; describe(); }
        void describe() {}
    }

    class Derived extends Base implements AutoCloseable {
        String name = "set late";
        Derived(boolean wide) { super(wide ? new Square(3).side() * 2L : 1 / calls); }
        @Override void describe() { System.out.println(name + " " + field); }
        @Override public void close() { System.out.println("closed " + start); }
    }

    int field = 4;
    Behaviour next;

    public static void main(String[] arguments) throws InterruptedException {
        containers();
        syntax();
        System.out.println(new Parsed("7") + " " + new Parsed("x"));
        for (Runnable fault : List.<Runnable>of(()
                                                        -> new Behaviour().next.field++,
                                                ()
                                                        -> {
                                                    int[][] grid = new int[2][];
                                                    grid[1][0] = 1;
                                                },
                                                ()
                                                        -> {
                                                    List<int[]> none = null;
                                                    none.add(new int[1]);
                                                },
                                                ()
                                                        -> new Square(-1),
                                                () -> {
                                                    Object[] texts = new String[1];
                                                    texts[0] = 1;
                                                })) {
            try {
                fault.run();
            } catch (RuntimeException error) {
                System.out.println(error + " at " + error.getStackTrace()[0]);
            }
        }
        threads();
    }

    static void containers() {
        var hashed = new HashMap<Spy, Spy>();
        var sorted = new TreeSet<Spy>();
        var counting = new Counting();
        var recent = new LinkedHashMap<Integer, Spy>(4, 1, true);
        var queue = new PriorityQueue<Spy>();
        for (int id = 0; id < 40; id++) {
            Spy spy = new Spy(id * 7 % 31);
            hashed.put(spy, spy);
            sorted.add(spy);
            counting.add(spy);
            queue.add(spy);
            recent.put(id % 23, spy);
            recent.get(id / 3);
        }
        Object[] views = {sorted.headSet(new Spy(9)),
                          Collections.unmodifiableList(new Made()),
                          counting.subList(1, 3),
                          hashed.keySet(),
                          Collections.synchronizedList(counting),
                          new Made(),
                          new Circle(1, new Spy(0)),
                          Optional.of(new Spy(1))};
        Object[] again = views;
        System.out.println(calls + " " + again.length + " " + recent.keySet());
    }

    static void syntax() {
        int[] order = {0, 0, 0};
        int at = 0;
        order[at++] = order[at++] = at++;
        long wide = 1L << 40;
        double[] halves = {0.5, 1.5};
        halves[1] *= wide;
        Integer[] boxes = {1};
        boxes[0]++;
        char letter = 'a';
        letter += 2;
        outer:
        for (int row = 0; ; row++)
            for (int column = 0; column < 3; column++)
                if (row == 2) break outer; else if (column == 1) continue outer; else at += 10;
        do at--; while (at % 4 != 0);
        while (at++ < 25);
        String word = switch (Size.SMALL) {
            case SMALL -> {
                try {
                    yield "" + 1 / order[2];
                } catch (ArithmeticException error) {
                    yield "none";
                } finally {
                    at++;
                }
            }
            case LARGE -> "large";
        };
        switch (word) { case "none": at *= 2; break; default: at++; }
        try (var derived = new Behaviour().new Derived(true)) {
            Supplier<Shape> maker = new Supplier<>() {
                @Override
                public Shape get() {
                    return new Square((int) derived.start);
                }
            };
            System.out.println(maker.get() + maker.get().label() + Size.SMALL.weight()
                               + new StringBuilder(at > 3 ? "a" : "b").reverse());
        }
        System.out.println(
                Arrays.toString(order) + halves[1] + boxes[0] + letter + at + word
                + IntStream.range(0, 5).mapToObj(Square::new).map(Shape::label).collect(Collectors.joining()));
    }

    static void threads() throws InterruptedException {
        var shared = new Vector<Integer>();
        Runnable work = () -> {
            for (int n = 0; n < 300; n++) {
                Vector<Integer> seen = shared;
                synchronized (seen) { seen.add(seen.size()); }
            }
        };
        var other = new Thread(work);
        other.start();
        work.run();
        other.join();
        System.out.println(shared.lastElement());
    }
}
