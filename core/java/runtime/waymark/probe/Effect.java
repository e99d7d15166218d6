package waymark.probe;

/** What a call does to its operands if it is the JDK that answers it. The receiver is the first operand. */
public enum Effect {
    /** Changes none, and keeps no way to. */
    READS,
    /** Changes none, but its result may. */
    SHARES,
    /** May change any. */
    CHANGES,

    // These change one operand in a way that the recorder can follow without reading it again.
    ADD_LAST,
    ADD_FIRST,
    PUSH,
    ADD_AT,
    SET_AT,
    REMOVE_LAST,
    REMOVE_FIRST,
    POP,
    REMOVE_AT,
    /** Adds, replaces or removes the key that is its first argument. */
    KEYED,
    APPEND,
    SWAP,
    ARRAY_COPY;

    public boolean isEdit() {
        return compareTo(CHANGES) > 0;
    }
}
