import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class ExerciseTest {
    @Test
    public void addsSeveralNumbers() {
        assertEquals(150, Exercise.total(new int[] {10, 20, 40, 80}));
    }

    @Test
    public void addsNoNumbers() {
        assertEquals(0, Exercise.total(new int[] {}));
    }
}
