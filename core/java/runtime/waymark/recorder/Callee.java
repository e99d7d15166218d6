package waymark.recorder;

import java.lang.reflect.Modifier;
import waymark.probe.Probe;
import waymark.probe.Program;

/** What a call turned out to call, for one class of receiver. */
final class Callee {
    /** Null where the receiver does not decide. */
    final Class<?> receiver;
    final Shape.Author author;
    /** {@code java.util.Arrays.sort}, {@code Stack.push}, and for a constructor its class. */
    final int name;
    /** Another that the same place has called. */
    final Callee next;
    /** The test in which it was last noted past the budget. */
    int notedEra;

    Callee(Probe call, Class<?> receiver, Callee next, Program program) {
        this.receiver = receiver;
        this.next = next;
        Class<?> type = receiver != null ? receiver : load(call.owner);
        String owner = call.owner;
        if (type == null || type.isHidden()) {
            author = type == null ? Shape.Author.OTHER : Shape.authorOf(type, program);
        } else {
            type = declaring(type, call.method + call.descriptor, program);
            author = Shape.authorOf(type, program);
            if (author != Shape.Author.JDK
                || (Modifier.isPublic(type.getModifiers()) && type.getName().startsWith("java"))) {
                owner = type.getName();
            }
        }
        Program.Type own = program.types.get(owner);
        String shown = own != null ? own.name() : owner.replace('$', '.');
        name = Journal.text(Journal.TEXT, Journal.name("Method"),
                            call.method.equals("<init>") ? shown : shown + "." + call.method);
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, Callee.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError missing) {
            return null; // The call itself is about to say so.
        }
    }

    /** The student's type that has the method, or else the nearest class that is not the student's. */
    private static Class<?> declaring(Class<?> type, String method, Program program) {
        Class<?> above = type;
        for (; above != null && program.types.containsKey(above.getName()); above = above.getSuperclass()) {
            if (program.types.get(above.getName()).methods().contains(method)) {
                return above;
            }
        }
        for (Class<?> own = type; own != above; own = own.getSuperclass()) {
            for (Class<?> contract : own.getInterfaces()) {
                Class<?> found = declaring(contract, method, program);
                if (program.types.containsKey(found.getName())) {
                    return found;
                }
            }
        }
        return above == null ? Object.class : above;
    }
}
