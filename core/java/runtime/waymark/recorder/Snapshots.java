package waymark.recorder;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;

/** Makes the value of any object, reading again only what has changed. It calls no code of the student's. */
final class Snapshots {
    private static final int DEEP_INSIDE = 32;

    private final Shadows shadows;
    private final Constants constants;
    private final Primitives primitives;
    private final Budget budget;
    private final ArrayList<Shadow> path = new ArrayList<>();
    private final int[] few = new int[Journal.SMALL];
    private int walk;
    private int nextCycleNumber;

    Snapshots(Shadows shadows, Constants constants, Primitives primitives, Budget budget) {
        this.shadows = shadows;
        this.constants = constants;
        this.primitives = primitives;
        this.budget = budget;
    }

    int take(Object object) {
        if (object == null) {
            return constants.none();
        }
        Shape shape = shadows.shapeOf(object);
        if (!shape.isContainer()) {
            return shape.layout == Shape.Layout.CONSTANT ? constants.of(object, shape.name)
                                                         : Journal.opaque(shape.name);
        }
        Shadow shadow = shadows.findOrAdd(object, shape);
        Links links = shadows.links();
        if (links.isDue()) {
            shadows.toggleLinks();
        }
        if (links.isOpen()) {
            int value = takeLinked(shadow, links);
            if (!links.isRefused()) {
                return value;
            }
            shadows.toggleLinks();
        }
        if (shadow.outermost == Journal.NO_VALUE) {
            walk(shadow);
            shadow.outermost = shadow.contents;
        }
        return shadow.outermost;
    }

    private int takeLinked(Shadow shadow, Links links) {
        if (!shadow.isCurrent) {
            walk(shadow);
        }
        if (!shadow.holdsLinks) {
            return shadow.contents;
        }
        for (Shadow linked = links.nextOutdated(); linked != null; linked = links.nextOutdated()) {
            if (!linked.isCurrent) {
                walk(linked);
            }
            if (links.update(linked)) {
                budget.spend(4 * Budget.NODE);
            }
        }
        return links.withTable(shadow.contents);
    }

    /** Whether calling one of the container's own methods cannot wait for a thread that waits for the recorder. */
    static boolean canLock(Object container, Shape shape) {
        return shape.access != Library.Access.LOCKED || CallStack.isAlone() || Thread.holdsLock(container);
    }

    /** Depth first, on a stack of its own, since a linked list is as deep as it is long. */
    private void walk(Shadow root) {
        walk++;
        nextCycleNumber = 0;
        path.clear();
        open(root);
        for (Shadow shadow = root; shadow != null; shadow = path.isEmpty() ? null : path.get(path.size() - 1)) {
            if (shadow.next < (shadow.visitsAll ? shadow.count() : shadow.dirtyCount())) {
                advance(shadow);
            } else {
                close(shadow);
                path.remove(path.size() - 1);
                if (!path.isEmpty()) {
                    // It got a link meanwhile if it was met inside itself.
                    int value = shadow.link == Links.UNLINKED ? shadow.contents : Journal.cycle(shadow.link);
                    accept(path.get(path.size() - 1), value, shadow.isCyclic);
                }
            }
        }
    }

    private void open(Shadow shadow) {
        budget.spend(Budget.NODE / 2);
        if (shadow.isStale) {
            read(shadow);
            shadow.isStale = false;
            shadows.believe(shadow);
        }
        shadow.visitsAll = shadow.mustRebuild || shadow.isCyclic;
        if (shadow.visitsAll) {
            budget.spendOnElements(shadow.count(), 2 * Budget.ELEMENT);
        } else if (shadow.dirtyCount() > 1) {
            Collections.sort(shadow.dirty); // Cycles are numbered in the order of the items.
        }
        shadow.walk = walk;
        shadow.cycleNumber = nextCycleNumber++;
        shadow.next = 0;
        shadow.isOpen = true;
        shadow.isCyclic = false;
        path.add(shadow);
    }

    private void read(Shadow shadow) {
        if (shadow.shape.layout == Shape.Layout.PRIMITIVES) {
            primitives.read(shadow);
            return;
        }
        boolean wasUnreadable = shadow.isUnreadable;
        shadow.isUnreadable = !canLock(shadow.object, shadow.shape);
        if (!shadow.isUnreadable && shadow.shape.layout == Shape.Layout.BUILDER) {
            String text = shadow.object.toString();
            budget.spend(2L * text.length());
            shadow.length = text.length();
            shadow.contents = Journal.text(Journal.TEXT, shadow.shape.name, text);
            return;
        }
        Object[] items = itemsOf(shadow.object, shadow.shape);
        shadow.isUnreadable = items == null;
        shadow.mustRebuild |= wasUnreadable;
        refill(shadow, items == null ? new Object[0] : items);
    }

    private Object[] itemsOf(Object container, Shape shape) {
        try {
            if (shape.layout == Shape.Layout.ARRAY) {
                return (Object[]) container;
            }
            if (shape.access == Library.Access.WRAPPER) {
                Object wrapped = Library.wrapped(container);
                Shape inner = shadows.shapeOf(wrapped);
                return inner.access == null || inner.stride() != shape.stride() ? null : itemsOf(wrapped, inner);
            }
            if (shape.access != null) {
                return canLock(container, shape) ? Library.itemsOf(container, shape) : null;
            }
            Field[] fields = shape.fields;
            var items = new Object[fields.length];
            for (int index = 0; index < fields.length; index++) {
                items[index] = fields[index].get(container);
            }
            return items;
        } catch (ReflectiveOperationException | RuntimeException unknownOrInFlux) {
            return null;
        }
    }

    /** Brings the slots in line with the items, keeping those at both ends that stayed. */
    private void refill(Shadow shadow, Object[] items) {
        budget.spendOnElements(items.length, shadow.shape.access == null ? Budget.ELEMENT : 2 * Budget.ELEMENT);
        shadow.keys = null;
        int count = shadow.count();
        if (count == items.length) {
            for (int index = 0; index < count; index++) {
                shadow.set(index, items[index]);
            }
            return;
        }
        int shared = Math.min(count, items.length);
        int before = 0;
        while (before < shared && shadow.slot(before).item == items[before]) {
            before++;
        }
        before -= before % shadow.shape.stride();
        int after = 0;
        while (before + after < shared && shadow.slot(count - 1 - after).item == items[items.length - 1 - after]) {
            after++;
        }
        after -= after % shadow.shape.stride();
        shadows.addWeight((long) Math.max(0, items.length - count) * Shadows.SLOT_BYTES);
        budget.spendOnElements(items.length - before - after, Budget.NODE / 2);
        shadow.splice(before, count - before - after, items, before, items.length - after);
    }

    private static Slot visited(Shadow shadow) {
        return shadow.visitsAll ? shadow.slot(shadow.next) : shadow.dirty.get(shadow.next);
    }

    private void advance(Shadow shadow) {
        Slot slot = visited(shadow);
        if (slot.place < 0 || (slot.child == null && slot.value != Journal.NO_VALUE)) {
            shadow.next++;
            return;
        }
        if (slot.child == null) {
            if (!shadows.isContainer(slot.item)) {
                accept(shadow, take(slot.item), false);
                return;
            }
            slot.child = shadows.findOrAdd(slot.item, shadows.shapeOf(slot.item));
        }
        Shadow inner = slot.child;
        if (shadows.links().takes(inner)) {
            accept(shadow, shadows.links().linkTo(inner), false);
        } else if (inner.walk == walk && (inner.isOpen || inner.isCyclic)) {
            accept(shadow, Journal.cycle(inner.cycleNumber), true);
        } else if (inner.isCurrent && !inner.isCyclic) {
            accept(shadow, inner.contents, false);
        } else {
            open(inner);
        }
    }

    private void accept(Shadow shadow, int value, boolean isCyclic) {
        Slot slot = visited(shadow);
        shadow.next++;
        shadow.isCyclic |= isCyclic;
        if (slot.value != value) {
            int index = shadow.indexOf(slot);
            shadow.slot(shadow.shape.layout == Shape.Layout.MAP ? index | 1 : index).hasOldElement = true;
        }
        slot.value = value;
        Shadow inner = slot.child;
        boolean isLink = inner != null && inner.link != Links.UNLINKED;
        if ((isLink || (inner != null && inner.holdsLinks)) && isMemberOrKey(shadow, slot)) {
            shadows.links().refuse();
        }
        if (inner != null && !isLink && slot.subscription != inner) {
            slot.subscription = inner;
            if (inner.holders == null) {
                inner.holders = new ArrayList<>(2);
            }
            inner.holders.add(slot);
        }
        if (inner != null && shadow.isExposed && !inner.isExposed && shadow.shows(slot)) {
            shadows.expose(inner);
        }
    }

    private static boolean isMemberOrKey(Shadow shadow, Slot slot) {
        Shape.Layout layout = shadow.shape.layout;
        return layout == Shape.Layout.SET || (layout == Shape.Layout.MAP && shadow.indexOf(slot) % 2 == 0);
    }

    private void close(Shadow shadow) {
        if (shadow.contents != Journal.NO_VALUE && (shadow.isCyclic || path.size() > DEEP_INSIDE)) {
            shadows.links().noteRereading(shadow);
        }
        Shape.Layout layout = shadow.shape.layout;
        if (shadow.isUnreadable) {
            shadow.contents = Journal.opaque(shadow.shape.name);
        } else if (layout != Shape.Layout.PRIMITIVES && layout != Shape.Layout.BUILDER) {
            int size = shadow.count() / shadow.shape.stride();
            boolean isEdit = !shadow.visitsAll && size > Journal.SMALL && shadow.dirtyCount() <= size / 8 + 2;
            shadow.contents = isEdit ? edited(shadow) : rebuilt(shadow, size);
        }
        shadow.holdsLinks = shadows.links().isOpen() && Journal.isCyclic(shadow.contents);
        for (int index = shadow.dirtyCount() - 1; index >= 0; index--) {
            shadow.dirty.remove(index).isDirty = false;
        }
        shadow.spliceRemoved = shadow.spliceInserted = 0;
        shadow.mustRebuild = shadow.isOpen = false;
        shadow.isCurrent = true;
        if (!shadow.isCyclic) {
            shadow.outermost = shadow.contents;
            nextCycleNumber = shadow.cycleNumber;
        }
    }

    private int rebuilt(Shadow shadow, int size) {
        budget.spend(Budget.NODE + (long) size * 2 * Budget.ELEMENT);
        return Journal.container(shadow.shape.kind(), shadow.shape.name, elements(shadow, 0, size), size);
    }

    private int edited(Shadow shadow) {
        int contents = shadow.contents;
        if (shadow.spliceRemoved + shadow.spliceInserted > 0) {
            budget.spend(4 * Budget.NODE);
            int[] inserted = elements(shadow, shadow.splicePosition, shadow.spliceInserted);
            contents = Journal.spliced(contents, shadow.splicePosition, shadow.spliceRemoved, inserted,
                                       shadow.spliceInserted);
        }
        int stride = shadow.shape.stride();
        for (int next = 0; next < shadow.dirtyCount(); next++) {
            Slot slot = shadow.dirty.get(next);
            if (slot.place >= 0) {
                int index = shadow.indexOf(slot) / stride;
                int before = shadow.slot(index * stride + stride - 1).element;
                if (elements(shadow, index, 1)[0] != before) {
                    budget.spend(2 * Budget.NODE);
                    contents = Journal.spliced(contents, index, 1, few, 1);
                }
            }
        }
        return contents;
    }

    private int[] elements(Shadow shadow, int from, int count) {
        int[] ids = count <= few.length ? few : new int[count];
        Shape shape = shadow.shape;
        for (int index = from; index < from + count; index++) {
            Slot slot = shadow.slot(shape.layout == Shape.Layout.MAP ? 2 * index + 1 : index);
            if (shape.layout != Shape.Layout.MAP && shape.layout != Shape.Layout.OBJECT) {
                slot.element = slot.value;
            } else if (slot.hasOldElement) {
                budget.spend(Budget.NODE);
                int key = shape.layout == Shape.Layout.MAP ? shadow.slot(2 * index).value : shape.fieldNames[index];
                slot.element = Journal.entry(key, slot.value);
            }
            slot.hasOldElement = false;
            ids[index - from] = slot.element;
        }
        return ids;
    }
}
