/** What a late book costs. */
interface FeeRule {
    int cents(int daysLate);
}

/** Each late day costs 10 cents more than the day before: 10, 20, 30 and so on. */
class RisingFee implements FeeRule {
    @Override
    public int cents(int daysLate) {
        return 5 * daysLate * (daysLate + 1);
    }
}

/** An example of a rule, to try things out with. */
class NoFee implements FeeRule {
    @Override
    public int cents(int daysLate) {
        return 0;
    }
}
