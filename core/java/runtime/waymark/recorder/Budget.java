package waymark.recorder;

/** What recording may cost in one test. It keeps the recorder from running a sound program into its limits. */
final class Budget {
    /** Thrown from wherever the budget ends. */
    static final class Spent extends RuntimeException {
        private static final long serialVersionUID = 1;

        Spent() {
            super(null, null, false, false);
        }
    }

    // A unit of work is about a nanosecond.
    static final int OBSERVATION = 100;
    static final int NODE = 100;
    static final int ELEMENT = 5;

    private static final Spent SPENT = new Spent();
    private static final int MAX_ELEMENTS = 8_000_000;
    private static final long MIN_UNITS = 1_000_000_000;
    private static final long MAX_UNITS = 4_000_000_000L;
    private static final long MIN_BYTES = 4 << 20;
    private static final long BYTES_PER_OBSERVATION = 24;
    private static final long UNITS_BETWEEN_CHECKS = 100_000;
    /** A program that is slow by itself, and has given the recorder less work than this, gains nothing from a gap. */
    private static final long HEAVY_UNITS = 20_000_000;
    private static final long RESERVE_OBSERVATIONS = 50_000;
    private static final long RESERVE_UNITS = 200_000_000;

    private long observationsLeft;
    private long units;
    private long maxUnits;
    private long nextCheck;
    private long maxBytes;
    private long deadline;

    void begin(long observations, long patienceNanos) {
        long bytes = Math.max(observations * BYTES_PER_OBSERVATION, MIN_BYTES);
        // The store lies outside the heap, and shares the rest of the run's memory with the JVM.
        maxBytes = Math.min(Journal.storedBytes() + bytes, Runtime.getRuntime().maxMemory() / 3);
        maxUnits = Math.max(MIN_UNITS, Math.min(observations * 3 * OBSERVATION, MAX_UNITS));
        observationsLeft = observations;
        deadline = System.nanoTime() + patienceNanos;
        units = nextCheck = 0;
    }

    /** A little more, so that a result is known however long the way to it was. */
    void beginReserve() {
        maxBytes = Journal.storedBytes() + MIN_BYTES;
        maxUnits = RESERVE_UNITS;
        observationsLeft = RESERVE_OBSERVATIONS;
        deadline = Long.MAX_VALUE;
        units = nextCheck = 0;
    }

    void spendObservation() {
        if (--observationsLeft < 0) {
            throw SPENT;
        }
        spend(OBSERVATION);
    }

    /** Before they are read. */
    void spendOnElements(int count, int unitsEach) {
        if (count > MAX_ELEMENTS) {
            throw SPENT;
        }
        spend((long) count * unitsEach);
    }

    void spend(long amount) {
        units += amount;
        if (units > nextCheck) {
            nextCheck = units + UNITS_BETWEEN_CHECKS;
            boolean isLate = units > HEAVY_UNITS && System.nanoTime() > deadline;
            if (isLate || units > maxUnits || Journal.storedBytes() > maxBytes) {
                throw SPENT;
            }
        }
    }
}
