package waymark.recorder;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import waymark.probe.Program;

/**
 * The shadows of one test, and which of them can still be believed.
 *
 * <p>Probes report every store that the student's code makes. Other code can change only what it has been given a way
 * to. Those containers are <em>exposed</em>, and go stale whenever such code may have run.
 */
final class Shadows {
    static final int SLOT_BYTES = 48;
    private static final int SHADOW_BYTES = 200;

    private final Program program;
    private final boolean usesReflection;
    private final Map<Class<?>, Shape> shapes = new HashMap<>();
    private final long maxWeight = Runtime.getRuntime().maxMemory() / 4;
    private final ArrayList<Shadow> believedExposed = new ArrayList<>();
    private final ArrayList<Shadow> believedViews = new ArrayList<>();
    private final ArrayList<Shadow> toDo = new ArrayList<>();
    private Map<Object, Shadow> byObject = new IdentityHashMap<>();
    private Links links = new Links();
    private Shape lastShape;
    private Shadow lastShadow;
    private long weight;
    private long weightLimit = maxWeight / 4;
    private boolean exposesAll;
    private long changes;

    Shadows(Program program, boolean usesReflection) {
        this.program = program;
        this.usesReflection = usesReflection;
    }

    Shape shapeOf(Object object) {
        Class<?> type = object.getClass();
        if (lastShape == null || lastShape.type != type) {
            Shape shape = shapes.get(type);
            if (shape == null) {
                shape = new Shape(type, program, usesReflection);
                shapes.put(type, shape);
            }
            lastShape = shape;
        }
        return lastShape;
    }

    boolean isContainer(Object object) {
        return object != null && shapeOf(object).isContainer();
    }

    /** Null if the object has none. */
    Shadow find(Object object) {
        if (lastShadow == null || lastShadow.object != object) {
            lastShadow = byObject.get(object);
        }
        return lastShadow;
    }

    Shadow findOrAdd(Object container, Shape shape) {
        if (find(container) == null) {
            lastShadow = new Shadow(container, shape);
            lastShadow.isExposed = exposesAll;
            byObject.put(container, lastShadow);
            addWeight(SHADOW_BYTES);
        }
        return lastShadow;
    }

    Links links() {
        return links;
    }

    /** No value that was made with links is of use without them, nor the other way round. */
    void toggleLinks() {
        if (links.isOpen()) {
            links.close();
        } else {
            links.open();
        }
        for (Shadow shadow : byObject.values()) {
            shadow.forgetValues();
        }
    }

    /** Rises whenever any value may have changed. */
    long changes() {
        return changes;
    }

    /** Before the bytes are taken from the heap, which the program needs too. */
    void addWeight(long bytes) {
        weight += bytes;
        if (weight > maxWeight) {
            throw new Budget.Spent();
        }
    }

    /** Shadows keep their containers alive, so they are dropped now and then. Never call it while one is in use. */
    void dropIfHeavy() {
        if (weight > weightLimit) {
            forget();
            exposesAll = true;
            weightLimit = Math.min(2 * weightLimit, maxWeight * 3 / 4);
        }
    }

    void forget() {
        if (weight > 0) {
            byObject = new IdentityHashMap<>();
            links = new Links();
        }
        believedExposed.clear();
        believedViews.clear();
        toDo.clear();
        lastShadow = null;
        weight = 0;
        exposesAll = false;
        changes++;
    }

    /** The shadow has just been brought in line with its container. */
    void believe(Shadow shadow) {
        boolean isView = shadow.shape.isView() || shadow.isUnreadable;
        if (!shadow.isListed && (isView || (shadow.isExposed && shadow.shape.isChangeable))) {
            shadow.isListed = true;
            (isView ? believedViews : believedExposed).add(shadow);
        }
    }

    /** The shadow has been edited as its container was. */
    void edited(Shadow shadow) {
        outdate(shadow);
        distrust(believedViews);
    }

    /** The container may have changed in any way. */
    void distrust(Object container) {
        Shadow shadow = find(container);
        if (shadow != null) {
            shadow.isStale = true;
            outdate(shadow);
        }
        distrust(believedViews);
    }

    /** Code that is not traced has run. */
    void distrustExposed() {
        distrust(believedExposed);
        distrust(believedViews);
    }

    void expose(Object object) {
        if (isContainer(object)) {
            expose(findOrAdd(object, shapeOf(object)));
        }
    }

    /** What it comes to hold later is exposed as it is read. */
    void expose(Shadow root) {
        for (Shadow shadow = root; shadow != null; shadow = nextToDo()) {
            if (shadow.isExposed) {
                continue;
            }
            shadow.isExposed = true;
            believe(shadow);
            for (int index = 0; index < shadow.count(); index++) {
                Slot slot = shadow.slot(index);
                if (slot.child != null && shadow.shows(slot)) {
                    toDo.add(slot.child);
                }
            }
        }
    }

    private void distrust(ArrayList<Shadow> believed) {
        while (!believed.isEmpty()) {
            Shadow shadow = believed.remove(believed.size() - 1);
            shadow.isListed = false;
            shadow.isStale = true;
            outdate(shadow);
        }
    }

    /** Tells all that hold it, at any depth. Each is told once, until it has read the new value. */
    private void outdate(Shadow root) {
        changes++;
        for (Shadow shadow = root; shadow != null; shadow = nextToDo()) {
            shadow.isCurrent = false;
            shadow.outermost = Journal.NO_VALUE;
            links.outdate(shadow);
            ArrayList<Slot> holders = shadow.holders;
            while (holders != null && !holders.isEmpty()) {
                Slot slot = holders.remove(holders.size() - 1);
                if (slot.subscription == shadow) {
                    slot.subscription = null;
                }
                if (slot.child == shadow && slot.place >= 0) {
                    slot.owner.markDirty(slot);
                    toDo.add(slot.owner);
                }
            }
        }
    }

    private Shadow nextToDo() {
        return toDo.isEmpty() ? null : toDo.remove(toDo.size() - 1);
    }
}
