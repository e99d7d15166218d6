package waymark.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import waymark.probe.Probe;

/**
 * Gathers the calls of {@code waymark.recorder.Probes} that are to go into a method, and then puts them there. The
 * method gets one more variable, for its {@code Frame}, and the stack is left as it was around each of its
 * instructions.
 */
final class Emitter {
    private static final String PROBES = "waymark/recorder/Probes";
    private static final String FRAME = "waymark/recorder/Frame";
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final String WITH_FRAME = "L" + FRAME + ";";

    /** Instructions in the making. */
    final class Code {
        private final InsnList list = new InsnList();

        Code op(int opcode) {
            list.add(new InsnNode(opcode));
            return this;
        }

        /** {@code opcode} is ILOAD or ISTORE, whatever the type. */
        Code variable(Type type, int opcode, int index) {
            list.add(new VarInsnNode(type.getOpcode(opcode), index));
            return this;
        }

        Code copy(Type type) {
            return op(type.getSize() == 2 ? DUP2 : DUP);
        }

        /** Calls a probe that takes these values off the stack, then the frame and a number. */
        Code probe(String name, String values, int number) {
            return frame().number(number).call(name, "(" + values + WITH_FRAME + "I)V");
        }

        Code probe(String name, String values) {
            return frame().call(name, "(" + values + WITH_FRAME + ")V");
        }

        /** Observes the value on the stack, and takes it off. */
        Code value(Probe probe) {
            if (probe.type == 'F') {
                op(F2D);
            }
            if (probe.type == 'F' || probe.type == 'D') {
                list.add(new MethodInsnNode(INVOKESTATIC, "java/lang/Double", "doubleToRawLongBits", "(D)J"));
            } else if (probe.type != 'L' && probe.type != 'J') {
                op(I2L);
            }
            boolean isKey = probe.is(Probe.PARAMETER) || probe.kind == Probe.RETURNED || probe.slot >= 0;
            return probe(isKey ? "keyValue" : "value", probe.type == 'L' ? OBJECT : "J", probe.number);
        }

        Code watch(int place) {
            return probe("watch", OBJECT, place);
        }

        Code hold(int place) {
            return probe("hold", OBJECT, place);
        }

        /** Charges for the size of the object on the stack. */
        Code made() {
            return op(DUP).probe("made", OBJECT);
        }

        Code number(int number) {
            list.add(number <= Short.MAX_VALUE ? new IntInsnNode(number <= Byte.MAX_VALUE ? BIPUSH : SIPUSH, number)
                                               : new LdcInsnNode(number));
            return this;
        }

        Code call(String name, String descriptor) {
            list.add(new MethodInsnNode(INVOKESTATIC, PROBES, name, descriptor));
            return this;
        }

        private Code frame() {
            return variable(Expressions.OBJECT, ILOAD, frameIndex);
        }
    }

    private final MethodNode method;
    private final int frameIndex;
    private final Code start = new Code();
    private final Map<AbstractInsnNode, Code> before = new IdentityHashMap<>();
    private final Map<AbstractInsnNode, Code> after = new IdentityHashMap<>();
    private final LabelNode guarded = new LabelNode();

    Emitter(MethodNode method) {
        this.method = method;
        frameIndex = method.maxLocals;
    }

    /** The first variable that is free for use between two neighbouring instructions. */
    int firstSpare() {
        return frameIndex + 1;
    }

    Code start() {
        return start;
    }

    Code before(AbstractInsnNode instruction) {
        return before.computeIfAbsent(instruction, key -> new Code());
    }

    Code after(AbstractInsnNode instruction) {
        return after.computeIfAbsent(instruction, key -> new Code());
    }

    void enter(Probe heading) {
        start.number(heading.number).call(heading.is(Probe.PROLOGUE) ? "construct" : "enter", "(I)" + WITH_FRAME);
        start.variable(Expressions.OBJECT, ISTORE, frameIndex);
    }

    /** From here on, an exception that leaves the method is reported. */
    void guardFrom(Code code) {
        code.list.add(guarded);
    }

    /** For a method that has no frame. */
    void insert() {
        method.instructions.insert(start.list);
        before.forEach((instruction, code) -> method.instructions.insertBefore(instruction, code.list));
        after.forEach((instruction, code) -> method.instructions.insert(instruction, code.list));
    }

    void insert(Probe exit) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FrameNode types) {
                types.local = withFrame(types.local);
            }
        }
        insert();
        var handler = new LabelNode();
        Object[] locals = withFrame(List.of()).toArray();
        method.instructions.add(handler);
        method.instructions.add(new FrameNode(F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"}));
        method.instructions.add(new Code().probe("abandon", "", exit.number).op(ATHROW).list);
        method.tryCatchBlocks.add(new TryCatchBlockNode(guarded, handler, handler, null));
    }

    private List<Object> withFrame(List<Object> locals) {
        var all = new ArrayList<>(locals);
        int size = 0;
        for (Object type : locals) {
            size += LONG.equals(type) || DOUBLE.equals(type) ? 2 : 1;
        }
        for (; size < frameIndex; size++) {
            all.add(TOP);
        }
        all.add(FRAME);
        return all;
    }
}
