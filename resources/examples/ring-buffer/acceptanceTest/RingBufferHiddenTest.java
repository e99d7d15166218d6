import static org.junit.Assert.assertEquals;

import java.util.NoSuchElementException;
import org.junit.Test;

public class RingBufferHiddenTest {
    @Test
    public void goesRoundSeveralTimes() {
        var buffer = new RingBuffer<Integer>(4);
        buffer.add(100);
        for (int number = 101; number < 112; number++) {
            buffer.add(number);
            assertEquals(Integer.valueOf(number - 1), buffer.remove());
        }
        assertEquals(1, buffer.size());
    }

    @Test(expected = NoSuchElementException.class)
    public void refusesToRemoveFromNothing() {
        new RingBuffer<Integer>(1).remove();
    }
}
