package waymark.recorder;

import java.lang.reflect.Array;
import java.util.Arrays;

/** Makes the values of arrays of primitives, which have a copy in place of slots. */
final class Primitives {
    private final Constants constants;
    private final Shadows shadows;
    private final Budget budget;
    private final int[] few = new int[Journal.SMALL];

    Primitives(Constants constants, Shadows shadows, Budget budget) {
        this.constants = constants;
        this.shadows = shadows;
        this.budget = budget;
    }

    void read(Shadow shadow) {
        int length = Array.getLength(shadow.object);
        if (shadow.copy == null) {
            budget.spendOnElements(length, 1);
            Class<?> element = shadow.shape.type.getComponentType();
            shadows.addWeight((long) length * (element == long.class || element == double.class ? 8 : 4));
            shadow.copy = Array.newInstance(element, length);
            replace(shadow, 0, length);
            return;
        }
        budget.spend(length / 4);
        int edits = 0;
        for (int index = mismatch(shadow, 0, length); index < length; index = mismatch(shadow, index + 1, length)) {
            boolean areMany = ++edits > length / 64;
            replace(shadow, areMany ? 0 : index, areMany ? length : index + 1);
        }
    }

    /** Takes the elements in {@code [from, to)} from the array. Returns whether any had changed. */
    boolean update(Shadow shadow, int from, int to) {
        if (mismatch(shadow, from, to) == to) {
            return false;
        }
        replace(shadow, from, to);
        return true;
    }

    private void replace(Shadow shadow, int start, int end) {
        int length = Array.getLength(shadow.copy);
        // Equal small arrays then have equal ids.
        int from = length <= Journal.SMALL ? 0 : start;
        int count = length <= Journal.SMALL ? length : end - start;
        budget.spendOnElements(count, 4 * Budget.ELEMENT);
        System.arraycopy(shadow.object, from, shadow.copy, from, count);
        int[] ids = count <= few.length ? few : new int[count];
        char type = shadow.shape.type.getName().charAt(1);
        long previous = 0;
        for (int index = 0; index < count; index++) {
            long bits = bitsAt(shadow.copy, type, from + index);
            ids[index] = index > 0 && bits == previous ? ids[index - 1] : constants.primitive(type, bits);
            previous = bits;
        }
        shadow.contents = count == length ? Journal.container(Journal.SEQUENCE, shadow.shape.name, ids, count)
                                          : Journal.spliced(shadow.contents, from, count, ids, count);
    }

    private static long bitsAt(Object array, char type, int index) {
        return switch (type) {
            case 'I' -> ((int[]) array)[index];
            case 'J' -> ((long[]) array)[index];
            case 'Z' -> ((boolean[]) array)[index] ? 1 : 0;
            case 'C' -> ((char[]) array)[index];
            case 'B' -> ((byte[]) array)[index];
            case 'S' -> ((short[]) array)[index];
            case 'F' -> Double.doubleToRawLongBits(((float[]) array)[index]);
            default -> Double.doubleToRawLongBits(((double[]) array)[index]);
        };
    }

    /** The first index in {@code [from, to)} at which the array differs from its copy, or {@code to}. */
    private static int mismatch(Shadow shadow, int from, int to) {
        Object array = shadow.object;
        Object copy = shadow.copy;
        int offset = switch (shadow.shape.type.getName().charAt(1)) {
            case 'I' -> Arrays.mismatch((int[]) array, from, to, (int[]) copy, from, to);
            case 'J' -> Arrays.mismatch((long[]) array, from, to, (long[]) copy, from, to);
            case 'Z' -> Arrays.mismatch((boolean[]) array, from, to, (boolean[]) copy, from, to);
            case 'C' -> Arrays.mismatch((char[]) array, from, to, (char[]) copy, from, to);
            case 'B' -> Arrays.mismatch((byte[]) array, from, to, (byte[]) copy, from, to);
            case 'S' -> Arrays.mismatch((short[]) array, from, to, (short[]) copy, from, to);
            case 'F' -> Arrays.mismatch((float[]) array, from, to, (float[]) copy, from, to);
            default -> Arrays.mismatch((double[]) array, from, to, (double[]) copy, from, to);
        };
        return offset < 0 ? to : from + offset;
    }
}
