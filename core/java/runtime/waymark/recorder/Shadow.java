package waymark.recorder;

import java.util.ArrayList;
import java.util.Map;

/** What the recorder remembers of a container, so that its next value costs only what has changed. */
final class Shadow {
    private static final Slot[] NO_SLOTS = {};

    final Object object;
    final Shape shape;

    /** Its value as a part of the last value that was made. */
    int contents = Journal.NO_VALUE;
    /** Its value by itself, if nothing in it has changed since that was made. The two differ where there are cycles. */
    int outermost = Journal.NO_VALUE;
    /** Nothing in it, at any depth, has changed since {@link #contents} was made. */
    boolean isCurrent;
    /** The container may hold other items than the slots say. */
    boolean isStale = true;
    boolean isCyclic;
    boolean isUnreadable;
    /** Code that is not traced has a way to it. */
    boolean isExposed;
    boolean isListed;
    /** The slots that hold it and have not been told of a change yet. */
    ArrayList<Slot> holders;
    /** The slots whose item is new or has changed inside. */
    ArrayList<Slot> dirty;

    /** How the slots have moved since the contents were made, in elements. A second move makes the contents anew. */
    int splicePosition;
    int spliceRemoved;
    int spliceInserted;
    boolean mustRebuild = true;

    /** Of a large set or map: the slot of each key that is a constant, by its value. */
    Map<Integer, Slot> keys;
    /** Of an array of primitives, its elements. */
    Object copy;
    /** Of a string builder, its length. */
    int length;

    /** The number of its entry among the links, and what that holds. */
    int link = Links.UNLINKED;
    int linkedContents;
    boolean isLinkOutdated;
    /** Its contents refer to the links, at some depth. */
    boolean holdsLinks;

    // The state of a walk.
    int walk;
    int cycleNumber;
    int next;
    boolean isOpen;
    boolean visitsAll;

    /** With room at both ends, so that a queue or a stack moves nothing. */
    private Slot[] slots = NO_SLOTS;
    private int first;
    private int count;

    Shadow(Object object, Shape shape) {
        this.object = object;
        this.shape = shape;
    }

    /** Keeps what it knows of the container and of who can reach that, and forgets the values that it has made. */
    void forgetValues() {
        outermost = Journal.NO_VALUE;
        link = Links.UNLINKED;
        isCurrent = isCyclic = isLinkOutdated = holdsLinks = false;
        mustRebuild = true;
        holders = null;
        for (int index = 0; index < count; index++) {
            slot(index).subscription = null;
        }
    }

    int count() {
        return count;
    }

    Slot slot(int index) {
        return slots[first + index];
    }

    int indexOf(Slot slot) {
        return slot.place - first;
    }

    int dirtyCount() {
        return dirty == null ? 0 : dirty.size();
    }

    /** Whether code that has the container can get at this item of it. */
    boolean shows(Slot slot) {
        return shape.isOpen == null || shape.isOpen[indexOf(slot)];
    }

    void markDirty(Slot slot) {
        if (!slot.isDirty && !mustRebuild) {
            slot.isDirty = true;
            if (dirty == null) {
                dirty = new ArrayList<>(2);
            }
            dirty.add(slot);
        }
    }

    void set(int index, Object item) {
        Slot slot = slot(index);
        if (slot.item != item) {
            slot.item = item;
            slot.child = null;
            slot.value = Journal.NO_VALUE;
            markDirty(slot);
        }
    }

    /** Puts {@code items[from, to)} in the place of {@code removed} slots, and returns how many others it moved. */
    int splice(int index, int removed, Object[] items, int from, int to) {
        int inserted = to - from;
        int stride = shape.stride();
        mustRebuild |= spliceRemoved + spliceInserted > 0 || inserted > count / 2;
        splicePosition = index / stride;
        spliceRemoved = removed / stride;
        spliceInserted = inserted / stride;
        for (int offset = 0; offset < removed; offset++) {
            slot(index + offset).place = -1;
            slots[first + index + offset] = null;
        }
        int moved = makeRoom(index, removed, inserted);
        for (int offset = 0; offset < inserted; offset++) {
            var slot = new Slot(this, items[from + offset]);
            slot.place = first + index + offset;
            slots[slot.place] = slot;
            markDirty(slot);
        }
        return moved;
    }

    private int makeRoom(int index, int removed, int inserted) {
        int growth = inserted - removed;
        int after = count - index - removed;
        int oldFirst = first;
        count += growth;
        if (index < after && first >= growth) {
            first -= growth;
            return move(slots, oldFirst, first, index);
        }
        if (index >= after && first + count <= slots.length) {
            return move(slots, first + index + removed, first + index + inserted, after);
        }
        Slot[] old = slots;
        first = old.length == 0 ? 0 : count / 2 + 1;
        slots = new Slot[count + 2 * first];
        return move(old, oldFirst, first, index)
                + move(old, oldFirst + index + removed, first + index + inserted, after);
    }

    private int move(Slot[] source, int from, int to, int length) {
        System.arraycopy(source, from, slots, to, length);
        for (int place = to; place < to + length; place++) {
            slots[place].place = place;
        }
        return length;
    }
}
