public class Exercise {
    /** Returns the sum of the numbers. */
    public static int total(int[] numbers) {
        int soFar = 0;
        for (int number : numbers) {
            soFar += number;
        }
        return soFar;
    }
}
