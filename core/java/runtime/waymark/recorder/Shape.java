package waymark.recorder;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import waymark.probe.Program;

/** How the instances of one class are read. */
final class Shape {
    enum Layout { CONSTANT, OPAQUE, PRIMITIVES, BUILDER, ARRAY, LIST, SET, MAP, OBJECT }

    /** Whose code a class is. */
    enum Author { STUDENT, JDK, OTHER }

    private static final int NAME_LENGTH = 256;

    final Class<?> type;
    final Author author;
    Layout layout;
    int name;

    /** The JDK's class by which a container of the JDK's, or of a subclass, is read. */
    Class<?> base;
    Library.Access access;
    /** Of an object: its fields from the topmost class down, and their names. */
    Field[] fields = {};
    int[] fieldNames;
    /** Whether code that is not traced can reach each field. */
    boolean[] isOpen;
    /** Whether such code can change an instance itself, as opposed to something that it holds. */
    boolean isChangeable = true;

    Shape(Class<?> type, Program program, boolean usesReflection) {
        this.type = type;
        author = authorOf(type, program);
        name = lineage(nameOf(type));
        if (Constants.isConstant(type)) {
            layout = Layout.CONSTANT;
        } else if (type.isArray()) {
            layout = type.getComponentType().isPrimitive() ? Layout.PRIMITIVES : Layout.ARRAY;
        } else if (!findBase() && (author == Author.JDK || type.isHidden() || !findFields(program, usesReflection))) {
            layout = Layout.OPAQUE;
        }
    }

    static Author authorOf(Class<?> type, Program program) {
        // A lambda's class is hidden in the nest of the class that made it.
        if (program.types.containsKey((type.isHidden() ? type.getNestHost() : type).getName())) {
            return Author.STUDENT;
        }
        return type.isArray() || type.getModule().isNamed() ? Author.JDK : Author.OTHER;
    }

    boolean isContainer() {
        return layout != Layout.CONSTANT && layout != Layout.OPAQUE;
    }

    /** Whether it shows what something else holds, and so changes when that does. */
    boolean isView() {
        return access == Library.Access.VIEW || access == Library.Access.WRAPPER;
    }

    /** Items for each element. */
    int stride() {
        return layout == Layout.MAP ? 2 : 1;
    }

    int kind() {
        return switch (layout) {
            case SET -> Journal.SET;
            case MAP -> Journal.DICT;
            case OBJECT -> Journal.OBJECT;
            default -> Journal.SEQUENCE;
        };
    }

    private boolean findBase() {
        base = type;
        while (!base.getModule().isNamed()) {
            base = base.getSuperclass();
        }
        access = Library.accessTo(base);
        if (access == null || (base != type && !Library.canReadSubclasses(base))) {
            access = null;
            return false;
        }
        String[] parts = Library.partsOf(base);
        if (parts != null) {
            layout = Layout.OBJECT;
            fieldNames = new int[parts.length];
            for (int index = 0; index < parts.length; index++) {
                fieldNames[index] = Journal.name(parts[index]);
            }
        } else if (CharSequence.class.isAssignableFrom(base)) {
            layout = Layout.BUILDER;
        } else {
            layout = Map.class.isAssignableFrom(base)   ? Layout.MAP
                     : Set.class.isAssignableFrom(base) ? Layout.SET
                                                        : Layout.LIST;
        }
        if (type == base && !Modifier.isPublic(type.getModifiers())) {
            name = lineage(switch (layout) {
                case OBJECT -> "Entry";
                case MAP -> "Map";
                case SET -> "Set";
                default -> List.class.isAssignableFrom(base) ? "List" : "Collection";
            });
        }
        return true;
    }

    private boolean findFields(Program program, boolean usesReflection) {
        var found = new ArrayList<Field>();
        try {
            for (Class<?> owner = type; owner != base; owner = owner.getSuperclass()) {
                int position = 0;
                for (Field field : owner.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                        field.setAccessible(true);
                        found.add(position++, field);
                    }
                }
            }
        } catch (LinkageError missingFieldType) {
            return false;
        }
        layout = Layout.OBJECT;
        fields = found.toArray(fields);
        fieldNames = new int[fields.length];
        isOpen = new boolean[fields.length];
        isChangeable = false;
        for (int index = 0; index < fields.length; index++) {
            Field field = fields[index];
            fieldNames[index] = Journal.name(field.getName());
            isOpen[index] = usesReflection || !Modifier.isPrivate(field.getModifiers())
                    || authorOf(field.getDeclaringClass(), program) != Author.STUDENT;
            isChangeable |= isOpen[index];
        }
        return true;
    }

    /** Its name, and then a line for each supertype that there is room for, the nearest first. */
    private int lineage(String ownName) {
        var text = new StringBuilder(ownName);
        var types = new ArrayList<Class<?>>();
        types.add(type);
        for (int index = 0; index < types.size() && !type.isArray(); index++) {
            var parents = new ArrayList<Class<?>>();
            parents.add(types.get(index).getSuperclass());
            parents.addAll(List.of(types.get(index).getInterfaces()));
            for (Class<?> parent : parents) {
                if (parent != null && parent != Object.class && !types.contains(parent)) {
                    types.add(parent);
                    String line = "\n" + parent.getSimpleName();
                    text.append(text.length() + line.length() <= NAME_LENGTH ? line : "");
                }
            }
        }
        return Journal.name(text.toString());
    }

    private static String nameOf(Class<?> type) {
        if (type.isHidden()) {
            return "lambda";
        }
        if (!type.isAnonymousClass()) {
            return type.getName().equals("sun.nio.fs.UnixPath") ? "Path" : type.getSimpleName();
        }
        return nameOf(type.getInterfaces().length > 0 ? type.getInterfaces()[0] : type.getSuperclass());
    }
}
