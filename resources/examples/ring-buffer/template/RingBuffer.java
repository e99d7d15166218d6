import de.hsrm.sls.subato.ext.*;
import java.util.NoSuchElementException;

/** A queue of fixed capacity. When it is full, a new item takes the place of the oldest. */
@ProtectedType(enableBody = true)
public class RingBuffer<E> {
    @ProtectedField
    private final Object[] slots;

    // TODO: remember where the oldest item is, and how many there are.

    /** Is told of each item, from the oldest to the newest. */
    @ProtectedType
    public interface Visitor<T> {
        void visit(T item);
    }

    /** The oldest and the newest item. */
    @ProtectedRecord(enableComponents = true)
    public record Ends<T>(/* TODO */) {}

    @ProtectedMethod
    public RingBuffer(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("The capacity must be at least 1");
        }
        slots = new Object[capacity];
    }

    @ProtectedMethod(enableBody = true)
    public int size() {
        return 0; // TODO
    }

    @ProtectedMethod(enableBody = true)
    public void add(E item) {
        // TODO
    }

    /** Takes the oldest item out. */
    @ProtectedMethod(enableBody = true)
    public E remove() {
        requireItems();
        return null; // TODO
    }

    @ProtectedMethod(enableBody = true)
    public Ends<E> ends() {
        requireItems();
        return null; // TODO
    }

    @ProtectedMethod(enableBody = true)
    public void forEach(Visitor<? super E> visitor) {
        // TODO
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
