import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class LibraryTest {
    private final Library library = new Library(new RisingFee());

    @Test
    void lendsForTwoWeeks() {
        var loan = library.lend("Emma", "reader 7", 3);
        assertEquals(3 + Library.LOAN_DAYS, loan.dueDay());
        assertEquals(Library.Status.LENT, library.status("Emma", 17), library::toString);
        assertEquals(Library.Status.OVERDUE, library.status("Emma", 18), library::toString);
    }

    @Test
    void chargesForLateDays() {
        library.lend("Emma", "reader 7", 3);
        assertEquals(100, library.takeBack("Emma", 21));
        assertEquals(Library.Status.ON_SHELF, library.status("Emma", 21), library::toString);
    }

    @Test
    void feesRise() {
        FeeRule rule = new RisingFee();
        assertEquals(0, rule.cents(0));
        assertEquals(210, rule.cents(6));
    }
}
