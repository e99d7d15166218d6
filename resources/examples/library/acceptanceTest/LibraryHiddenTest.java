import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class LibraryHiddenTest {
    private final Library library = new Library(daysLate -> 7 * daysLate);

    @Test
    void lendsABookOnce() {
        library.lend("Ivanhoe", "reader 1", 0);
        assertThrows(IllegalStateException.class, () -> library.lend("Ivanhoe", "reader 2", 1));
    }

    @Test
    void paysNothingForAnEarlyReturn() {
        library.lend("Ivanhoe", "reader 1", 40);
        assertEquals(0, library.takeBack("Ivanhoe", 45));
    }
}
