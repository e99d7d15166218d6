import java.util.Random;

public class InsertionSort {
    public static long run(int size) {
        int[] items = new Random(1).ints(size, 0, 100_000).toArray();
        for (int end = 1; end < items.length; end++) {
            int item = items[end];
            int hole = end;
            while (hole > 0 && items[hole - 1] > item) {
                items[hole] = items[hole - 1];
                hole--;
            }
            items[hole] = item;
        }
        return items[size / 2];
    }
}
