import static org.junit.Assert.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.Test;

public class RingBufferTest {
    private static RingBuffer<String> bufferOf(int capacity, String... items) {
        var buffer = new RingBuffer<String>(capacity);
        for (String item : items) {
            buffer.add(item);
        }
        return buffer;
    }

    @Test
    public void givesItemsBackInOrder() {
        var buffer = bufferOf(3, "ash", "birch");
        assertEquals("ash", buffer.remove());
        assertEquals("birch", buffer.remove());
        assertEquals(0, buffer.size());
    }

    @Test
    public void dropsTheOldestWhenFull() {
        var seen = new ArrayList<String>();
        bufferOf(3, "ash", "birch", "cedar", "elm").forEach(seen::add);
        assertEquals(List.of("birch", "cedar", "elm"), seen);
    }

    @Test
    public void knowsItsEnds() {
        var ends = bufferOf(2, "ash", "birch", "cedar").ends();
        assertEquals("birch", ends.oldest());
        assertEquals("cedar", ends.newest());
    }
}
