/** Code that is not traced, and that changes an array long after it was given it. */
public class Outside {
    private static int[] kept = {0};

    public static void keep(int[] array) {
        kept = array;
    }

    public static void changeWhatIsKept() {
        kept[0] += 3;
    }
}
