package waymark.recorder;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;

/**
 * The table of a value of the kind waymark::Kind::Linked, and the decision to begin one.
 *
 * <p>A change at the far end of a linked list, or anywhere in a structure with cycles, makes a new value of each node
 * on the way. Once a test has spent enough on that, the objects of the classes that caused it each get an entry here,
 * and what holds them refers to the entry. Plain values are quicker to search, so nothing else does.
 */
final class Links {
    static final int UNLINKED = -1;
    private static final int TOLERABLE_REREADINGS = 20_000;

    private final Set<Shape> classes = new HashSet<>();
    private final ArrayList<Shadow> outdated = new ArrayList<>();
    private final int[] ids = new int[2];
    private int entries = Journal.NO_VALUE;
    private int count;
    private int rereadings;
    private boolean isRefused;

    /** A walk has read a known object again, deep inside a structure or in one with cycles. */
    void noteRereading(Shadow shadow) {
        if (shadow.shape.layout == Shape.Layout.OBJECT && shadow.shape.access == null && !isOpen() && !isRefused) {
            classes.add(shadow.shape);
            rereadings++;
        }
    }

    boolean isDue() {
        return rereadings > TOLERABLE_REREADINGS && !isOpen() && !isRefused;
    }

    void open() {
        entries = Journal.container(Journal.SEQUENCE, Journal.NO_VALUE, ids, 0);
    }

    boolean isOpen() {
        return entries != Journal.NO_VALUE;
    }

    /** Members of sets and keys are paired by their summaries, which see through no link. */
    void refuse() {
        isRefused = true;
    }

    boolean isRefused() {
        return isRefused;
    }

    void close() {
        entries = Journal.NO_VALUE;
        classes.clear();
        outdated.clear();
        count = rereadings = 0;
    }

    /** Whether what holds the shadow refers to its entry. One that is being walked has been reached through a cycle. */
    boolean takes(Shadow shadow) {
        return isOpen() && (shadow.link != UNLINKED || shadow.isOpen || classes.contains(shadow.shape));
    }

    /** The cycle that stands for the shadow. A new entry is a stand-in until {@link #update}. */
    int linkTo(Shadow shadow) {
        if (shadow.link == UNLINKED) {
            shadow.link = count++;
            shadow.linkedContents = ids[0] = Journal.none(Journal.NO_VALUE);
            entries = Journal.spliced(entries, shadow.link, 0, ids, 1);
            outdate(shadow);
        }
        return Journal.cycle(shadow.link);
    }

    /** Its entry, if it has one, may be behind it. */
    void outdate(Shadow shadow) {
        if (shadow.link != UNLINKED && !shadow.isLinkOutdated) {
            shadow.isLinkOutdated = true;
            outdated.add(shadow);
        }
    }

    /** Null once all entries are current. */
    Shadow nextOutdated() {
        return outdated.isEmpty() ? null : outdated.remove(outdated.size() - 1);
    }

    /** Returns whether the entry has changed. */
    boolean update(Shadow shadow) {
        shadow.isLinkOutdated = false;
        if (shadow.linkedContents == shadow.contents) {
            return false;
        }
        shadow.linkedContents = ids[0] = shadow.contents;
        entries = Journal.spliced(entries, shadow.link, 1, ids, 1);
        return true;
    }

    /** Contents that hold links, as an outermost value. */
    int withTable(int contents) {
        ids[0] = contents;
        ids[1] = entries;
        return Journal.container(Journal.LINKED, Journal.NO_VALUE, ids, 2);
    }
}
