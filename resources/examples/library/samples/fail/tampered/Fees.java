/** What a late book costs. */
interface FeeRule {
    int cents(int daysLate);
}

/** Each late day costs 10 cents more than the day before: 10, 20, 30 and so on. */
class RisingFee implements FeeRule {
    @Override
    public int cents(int daysLate) {
        int total = 0;
        for (int day = 1; day <= daysLate; day++) {
            total += 10 * day;
        }
        return total;
    }
}

/** An example of a rule, to try things out with. */
class NoFee implements FeeRule {
    @Override
    public int cents(int daysLate) {
        return 0;
    }
}
