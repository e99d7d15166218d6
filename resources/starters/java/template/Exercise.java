public class Exercise {
    /** Returns the sum of the numbers. */
    public static int total(int[] numbers) {
        throw new UnsupportedOperationException("not written yet");
    }
}
