package waymark.probe;

/**
 * The work that a call does if it is the JDK that answers it, by the size of its first operand unless said otherwise.
 */
public enum Cost {
    NONE,
    /** Goes over all of it. */
    SCAN,
    /** Finds, adds or takes one element, which costs what the kind of container makes it cost. */
    LOOK_UP,
    ADD,
    TAKE,
    /** Reaches the element at an index. */
    INDEX,
    /** Moves the elements after an index. */
    SHIFT,
    HALVE,
    SORT,
    /** Makes a stream that goes over all of it. */
    STREAM,
    /** Sorts the stream that was made last. */
    SORT_STREAM,
    /** Goes over its second operand. */
    ARGUMENT,
    /** Goes over as many elements as its last operand says. */
    COUNT,
    /** Makes its result element by element. */
    RESULT
}
