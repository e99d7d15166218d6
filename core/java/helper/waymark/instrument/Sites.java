package waymark.instrument;

import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import waymark.instrument.Expressions.Expression;
import waymark.probe.Probe;
import waymark.probe.Program;

/** Makes the probes of one method. */
final class Sites {
    private final Program program;
    private final SourceFile source;
    private final int file;
    private final String function;
    private final Emitter emitter;
    /** Of the variables that can hold a container, by name. */
    private final Map<String, Integer> slots = new LinkedHashMap<>();
    /** Where the frame holds what each of these instructions made. */
    private final Map<AbstractInsnNode, Integer> places = new IdentityHashMap<>();
    private final int firstPlace;

    Sites(Program program, SourceFile source, int file, String function, MethodNode method, Emitter emitter) {
        this.program = program;
        this.source = source;
        this.file = file;
        this.function = function;
        this.emitter = emitter;
        for (LocalVariableNode variable : method.localVariables) {
            if (Effects.mayChange(Type.getType(variable.desc)) && variable.name.indexOf('$') < 0) {
                slots.putIfAbsent(variable.name, slots.size());
            }
        }
        int operands = 1;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call) {
                operands = Math.max(operands, 1 + Type.getArgumentTypes(call.desc).length);
            }
        }
        firstPlace = operands;
    }

    SourceFile source() {
        return source;
    }

    /** The probes that it is to refer to must be made first. */
    Probe at(int kind, int line, String... expressions) {
        Probe probe = program.add(new Probe());
        probe.kind = kind;
        probe.file = file;
        probe.function = function;
        source.place(probe, line, expressions);
        return probe;
    }

    Probe value(int kind, Type type, int line, String... expressions) {
        Probe probe = at(kind, line, expressions);
        probe.type = type.getSort() >= Type.ARRAY ? 'L' : type.getDescriptor().charAt(0);
        return probe;
    }

    Probe variable(int kind, String name, Type type, int line) {
        Probe probe = value(kind, type, line, name);
        probe.variable = name;
        probe.slot = Effects.mayChange(type) ? slots.getOrDefault(name, -1) : -1;
        return probe;
    }

    /** The change of an object that the frame holds at {@code place}, and of those on its path. Null if it has none. */
    Probe change(Expression path, int place, int line) {
        if (!path.isPath()) {
            return null;
        }
        Probe outer = path.outer() == null ? null : change(path.outer(), placeOf(path.outer().maker()), line);
        Probe probe = variable(Probe.CHANGED, path.text(), Expressions.OBJECT, line);
        probe.flags = path.sort() == Expressions.Sort.GLOBAL_PATH ? Probe.GLOBAL : 0;
        probe.held = place;
        probe.outer = outer;
        return probe;
    }

    /** Where each variable is observed if it has changed unseen. */
    Probe exit(int line) {
        Probe[] variables = slots.keySet()
                                    .stream()
                                    .map(name -> variable(Probe.CHANGED, name, Expressions.OBJECT, line))
                                    .toArray(Probe[]::new);
        Probe exit = at(Probe.RETURNED, line);
        exit.related = variables;
        return exit;
    }

    /** Tells the heading how large a frame the method needs, once all other probes are made. */
    void measure(Probe heading) {
        heading.slot = slots.size();
        heading.held = firstPlace + places.size();
    }

    private int placeOf(AbstractInsnNode maker) {
        if (!places.containsKey(maker)) {
            places.put(maker, firstPlace + places.size());
            emitter.after(maker).op(Opcodes.DUP).watch(places.get(maker));
        }
        return places.get(maker);
    }
}
