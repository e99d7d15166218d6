package waymark.probe;

/** What the instrumenter knows of one place in a student's code. The code names it to the recorder by its number. */
public final class Probe {
    // The numbers of waymark::ObservationKind.
    public static final int INPUT = 0;
    public static final int COMPUTED = 1;
    public static final int READ = 2;
    public static final int ASSIGNED = 3;
    public static final int CHANGED = 4;
    public static final int RETURNED = 5;
    public static final int CALLED = 6;
    public static final int IMPORTED = 7;
    public static final int PASS = 8;

    /** The value is a parameter's. */
    public static final int PARAMETER = 1;
    /** The variable is a static field, or lies in one. */
    public static final int GLOBAL = 2;
    /** The compiler made the call, so it is not observed. */
    public static final int QUIET = 4;
    /** The class of the first operand decides what is called. */
    public static final int VIRTUAL = 8;
    /** The heading is a constructor's, which begins with {@code super(...)} or {@code this(...)}. */
    public static final int PROLOGUE = 16;

    public int number;
    public int kind;
    public int flags;
    public int file;
    public int line;
    /** In UTF-8 bytes from 0. */
    public int column;
    public int endColumn;
    public int loopLine;
    public int loopEndLine;
    public String function = "";
    public String variable = "";

    /** The first letter of the value's descriptor, and L for an array too. */
    public char type = 'L';
    /** Which of its method's variables that can hold a container this is, or -1. Of a heading, how many there are. */
    public int slot = -1;
    /** Where the frame holds the object that may change. Of a heading, how many such places there are. */
    public int held;
    /** The object that holds this one, on the path by which it was reached. */
    public Probe outer;
    /** Of a call, the path of each operand or null. Of a return, the method's variables. */
    public Probe[] related = {};

    /** The binary name of the class in which a call looks for its method, or what is imported. */
    public String owner = "";
    public String method = "";
    public String descriptor = "";
    public Effect effect = Effect.READS;
    public Cost cost = Cost.NONE;
    /** For each operand of a call: L if the frame holds it as an object, and I if as a number. */
    public String operands = "";

    public boolean is(int flag) {
        return (flags & flag) != 0;
    }

    public boolean takesObject(int operand) {
        return operands.charAt(operand) == 'L';
    }
}
