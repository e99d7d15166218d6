public class Fibonacci {
    public static long run(int size) {
        return size < 2 ? size : run(size - 1) + run(size - 2);
    }
}
