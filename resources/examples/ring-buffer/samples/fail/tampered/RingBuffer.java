import de.hsrm.sls.subato.ext.*;
import java.util.NoSuchElementException;

/** A queue of fixed capacity. When it is full, a new item takes the place of the oldest. */
@ProtectedType(enableBody = true)
public class RingBuffer<E> {
    @ProtectedField
    private final Object[] slots;

    private int head;
    private int count;

    /** Is told of each item, from the oldest to the newest. */
    @ProtectedType
    public interface Visitor<T> {
        void visit(T item);
    }

    /** The oldest and the newest item. */
    @ProtectedRecord(enableComponents = true)
    public record Ends<T>(T oldest, T newest) {}

    @ProtectedMethod
    public RingBuffer(int capacity) {
        slots = new Object[capacity];
    }

    @ProtectedMethod(enableBody = true)
    public int size() {
        return count;
    }

    @ProtectedMethod(enableBody = true)
    public void add(E item) {
        slots[(head + count) % slots.length] = item;
        if (count < slots.length) {
            count++;
        } else {
            head = (head + 1) % slots.length;
        }
    }

    /** Takes the oldest item out. */
    @ProtectedMethod(enableBody = true)
    public E remove() {
        requireItems();
        E oldest = itemAt(head);
        slots[head] = null;
        head = (head + 1) % slots.length;
        count--;
        return oldest;
    }

    @ProtectedMethod(enableBody = true)
    public Ends<E> ends() {
        requireItems();
        return new Ends<>(itemAt(head), itemAt((head + count - 1) % slots.length));
    }

    @ProtectedMethod(enableBody = true)
    public void forEach(Visitor<? super E> visitor) {
        for (int offset = 0; offset < count; offset++) {
            visitor.visit(itemAt((head + offset) % slots.length));
        }
    }

    @ProtectedMethod
    private void requireItems() {
        if (size() == 0) {
            throw new NoSuchElementException("The buffer is empty");
        }
    }

    @SuppressWarnings("unchecked")
    private E itemAt(int slot) {
        return (E) slots[slot];
    }
}
