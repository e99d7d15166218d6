package waymark.recorder;

/** One item of a container, as it was last seen. */
final class Slot implements Comparable<Slot> {
    final Shadow owner;
    /** Its index in the owner's array, or -1 once it has left. */
    int place;
    Object item;
    /** Null while the item is unread, and for one that is no container. */
    Shadow child;
    /** The shadow that will report its next change to this slot. */
    Shadow subscription;
    int value = Journal.NO_VALUE;
    /** What stands for it in the owner's contents. Of a key and its value, the second slot has the entry. */
    int element = Journal.NO_VALUE;
    boolean hasOldElement;
    boolean isDirty;

    Slot(Shadow owner, Object item) {
        this.owner = owner;
        this.item = item;
    }

    @Override
    public int compareTo(Slot other) {
        return Integer.compare(place, other.place);
    }
}
