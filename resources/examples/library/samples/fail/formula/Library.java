import de.hsrm.sls.subato.ext.*;
import java.util.HashMap;
import java.util.Map;

/** Lends books, and charges for those that come back late. Days are counted from the library's opening. */
public class Library {
    public static final int LOAN_DAYS = 14;

    public enum Status { ON_SHELF, LENT, OVERDUE }

    public record Loan(String reader, int dueDay) {}

    private final Map<String, Loan> loans = new HashMap<>();
    private final FeeRule fees;

    public Library(FeeRule fees) {
        this.fees = fees;
    }

    /** Throws an IllegalStateException if the book is out. */
    public Loan lend(String title, String reader, int today) {
        if (loans.containsKey(title)) {
            throw new IllegalStateException(title + " is out");
        }
        Loan loan = new Loan(reader, today + LOAN_DAYS);
        loans.put(title, loan);
        return loan;
    }

    /** Ends the loan, and returns the fee in cents. */
    public int takeBack(String title, int today) {
        int late = daysLate(loans.remove(title), today);
        return fees.cents(late);
    }

    // The tests call this, which would leave its body free. It is given, so the annotation locks all of it.
    @ProtectedMethod
    public Status status(String title, int today) {
        Loan loan = loans.get(title);
        if (loan == null) {
            return Status.ON_SHELF;
        }
        return daysLate(loan, today) > 0 ? Status.OVERDUE : Status.LENT;
    }

    private static int daysLate(Loan loan, int today) {
        return Math.max(0, today - loan.dueDay());
    }

    // The tests only quote this when they fail, so it is yours to change or remove.
    @ProtectedIgnore
    @Override
    public String toString() {
        return "On loan: " + loans.keySet();
    }
}
