package waymark.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import waymark.instrument.Expressions.Expression;
import waymark.instrument.Expressions.Sort;
import waymark.probe.Probe;

/** Decides what is observed in one method. Nothing of its code is moved or removed. */
final class MethodProbes {
    private static final Type[] STORED = {Type.INT_TYPE,      Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE,
                                          Expressions.OBJECT, Type.INT_TYPE,  Type.INT_TYPE,   Type.INT_TYPE};

    private final MethodNode method;
    private final Expressions expressions;
    private final Sites sites;
    private final Emitter emitter;
    private final Calls calls;
    private final Set<AbstractInsnNode> used = new HashSet<>();
    private final int headingLine;
    private int lastLine;
    /** Until a constructor has called another, {@code this} must not be touched. */
    private boolean isInPrologue;

    MethodProbes(MethodNode method, Expressions expressions, Sites sites, Emitter emitter) {
        this.method = method;
        this.expressions = expressions;
        this.sites = sites;
        this.emitter = emitter;
        calls = new Calls(expressions, sites, emitter);
        headingLine = sites.source().headingLine(method.name,
                                                 expressions.lineOf(Expressions.next(method.instructions.getFirst())));
        isInPrologue = method.name.equals("<init>");
    }

    /** A lambda's first parameters are the {@code captured} variables, which it does not bind. */
    void instrument(int captured) {
        Probe heading = sites.at(Probe.CALLED, headingLine);
        heading.flags = isInPrologue ? Probe.PROLOGUE : 0;
        emitter.enter(heading);
        if (!isInPrologue) {
            emitter.guardFrom(emitter.start());
        }
        parameters(captured);
        var handlers = new HashSet<AbstractInsnNode>();
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            // The handler of a `finally` guards itself too, and would spin on a probe that overflows the stack.
            if (block.type != null && handlers.add(block.handler)) {
                emitter.before(Expressions.next(block.handler)).probe("caught", "");
            }
        }
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction.getOpcode() >= 0 && expressions.isReachable(instruction)) {
                lastLine = Math.max(lastLine, expressions.lineOf(instruction));
                visit(instruction, expressions.lineOf(instruction));
            }
        }
        Probe exit = sites.exit(lastLine);
        sites.measure(heading);
        emitter.insert(exit);
    }

    /** For a method that probes would take past the JVM's limit on its size. */
    void instrumentCallsOnly() {
        emitter.start().call("untraced", "()V");
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call && expressions.isReachable(call)) {
                calls.noteOnly(call);
            } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
                calls.instrument(dynamic);
            }
        }
        emitter.insert();
    }

    private void parameters(int captured) {
        int index = 0;
        int position = 0;
        if ((method.access & ACC_STATIC) == 0) {
            if (position++ >= captured && !isInPrologue) {
                parameter(emitter.start(), index);
            }
            index++;
        }
        for (Type type : Type.getArgumentTypes(method.desc)) {
            if (position++ >= captured) {
                parameter(emitter.start(), index);
            }
            index += type.getSize();
        }
    }

    private void parameter(Emitter.Code code, int index) {
        LocalVariableNode variable = expressions.variableAt(Expressions.next(method.instructions.getFirst()), index);
        if (variable != null) {
            Type type = Type.getType(variable.desc);
            Probe probe = sites.variable(Probe.ASSIGNED, variable.name, type, headingLine);
            probe.flags = Probe.PARAMETER;
            code.variable(type, ILOAD, index).value(probe);
        }
    }

    private void visit(AbstractInsnNode instruction, int line) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            call(call);
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            calls.instrument(dynamic);
            if (dynamic.name.startsWith("makeConcat")) {
                emitter.after(dynamic).made().op(DUP).value(sites.at(Probe.COMPUTED, line));
            }
        } else if (instruction instanceof IincInsnNode increment) {
            assignment(increment, increment.var, line);
        } else if (opcode >= ISTORE && opcode <= ASTORE) {
            if (opcode == ASTORE) {
                usedWhole(instruction, 0);
            }
            assignment(instruction, ((VarInsnNode) instruction).var, line);
        } else if (opcode == PUTFIELD || opcode == PUTSTATIC) {
            fieldStore((FieldInsnNode) instruction, line);
        } else if (opcode >= IASTORE && opcode <= SASTORE) {
            arrayStore(instruction, line);
        } else if (opcode >= IRETURN && opcode <= RETURN) {
            exit(instruction, line);
        } else if (instruction instanceof LdcInsnNode constant) {
            pass(constant);
        } else if (opcode == NEWARRAY || opcode == ANEWARRAY || opcode == MULTIANEWARRAY) {
            if (!hasInitialiser(instruction)) {
                emitter.after(instruction).made().op(DUP).value(sites.at(Probe.COMPUTED, line));
            }
        } else if (Expressions.isArithmetic(opcode)) {
            result(Probe.COMPUTED, instruction, line);
        } else if (Expressions.isArrayLoad(opcode) || opcode == ARRAYLENGTH || isFieldOfInterest(instruction)) {
            result(Probe.READ, instruction, line);
        }
    }

    private static boolean isFieldOfInterest(AbstractInsnNode instruction) {
        return instruction instanceof FieldInsnNode field && field.name.indexOf('$') < 0
                && !field.owner.equals("java/lang/System");
    }

    private void result(int kind, AbstractInsnNode instruction, int line) {
        Expression result = expressions.resultOf(instruction);
        if (result.sort() != Sort.HIDDEN && !(kind == Probe.COMPUTED && result.type() == Type.BOOLEAN_TYPE)) {
            Probe probe = sites.value(kind, result.type(), line, result.text());
            probe.flags = instruction.getOpcode() == GETSTATIC ? Probe.GLOBAL : 0;
            emitter.after(instruction).copy(result.type()).value(probe);
        }
    }

    private void call(MethodInsnNode call) {
        boolean hasReceiver = call.getOpcode() != INVOKESTATIC && !call.name.equals("<init>");
        for (int depth = Type.getArgumentTypes(call.desc).length - (hasReceiver ? 0 : 1); depth >= 0; depth--) {
            usedWhole(call, depth);
        }
        calls.instrument(call);
        if (isInPrologue && expressions.constructsThis(call)) {
            isInPrologue = false;
            emitter.guardFrom(emitter.after(call));
            parameter(emitter.after(call).probe("constructed", ""), 0);
        }
    }

    /** A variable that has changed through an alias is observed before it is passed on. */
    private void usedWhole(AbstractInsnNode user, int depth) {
        Expression operand = expressions.operand(user, depth);
        if (operand.isPath() && operand.maker().getOpcode() == ALOAD && Effects.mayChange(operand.type())
            && used.add(operand.maker())) {
            Probe probe =
                    sites.variable(Probe.CHANGED, operand.text(), operand.type(), expressions.lineOf(operand.maker()));
            if (probe.slot >= 0) {
                emitter.after(operand.maker()).probe("use", "", probe.number);
            }
        }
    }

    private void assignment(AbstractInsnNode store, int index, int line) {
        LocalVariableNode variable = expressions.variableAt(store, index);
        if (variable != null) {
            Type type = Type.getType(variable.desc);
            emitter.after(store)
                    .variable(type, ILOAD, index)
                    .value(sites.variable(Probe.ASSIGNED, variable.name, type, line));
        }
    }

    private void fieldStore(FieldInsnNode store, int line) {
        Expression object = store.getOpcode() == PUTFIELD ? expressions.operand(store, 1) : null;
        if (store.name.indexOf('$') >= 0 || (isInPrologue && object != null && object.text().equals("this"))) {
            return;
        }
        usedWhole(store, 0);
        Expression field = expressions.field(store, object);
        Probe assigned = sites.value(Probe.ASSIGNED, field.type(), line, field.text());
        assigned.variable = field.isPath() ? field.text() : "";
        assigned.flags = field.sort() == Sort.GLOBAL_PATH ? Probe.GLOBAL : 0;
        Emitter.Code before = emitter.before(store).variable(field.type(), ISTORE, emitter.firstSpare());
        if (object != null) {
            before.op(DUP).watch(0);
            // First the store is known, since the value may lead back to the object.
            emitter.after(store).probe("touched", "");
        }
        before.variable(field.type(), ILOAD, emitter.firstSpare());
        emitter.after(store).variable(field.type(), ILOAD, emitter.firstSpare()).value(assigned);
        if (object != null) {
            changed(store, object, line);
        }
    }

    private void arrayStore(AbstractInsnNode store, int line) {
        Expression array = expressions.operand(store, 2);
        if (array.maker() != null && hasInitialiser(array.maker())) {
            return;
        }
        Type type = STORED[store.getOpcode() - IASTORE];
        emitter.before(store).variable(type, ISTORE, emitter.firstSpare()).op(DUP2).probe("aim", "Ljava/lang/Object;I")
                .variable(type, ILOAD, emitter.firstSpare());
        emitter.after(store).probe("touched", "");
        changed(store, array, line);
    }

    private void changed(AbstractInsnNode store, Expression target, int line) {
        Probe path = sites.change(target, 0, line);
        if (path != null) {
            emitter.after(store).probe("changed", "", path.number);
        }
    }

    /** Nothing can see such an array before its elements are in it. */
    private static boolean hasInitialiser(AbstractInsnNode maker) {
        AbstractInsnNode next = Expressions.next(maker);
        return (maker.getOpcode() == NEWARRAY || maker.getOpcode() == ANEWARRAY) && next.getOpcode() == DUP
                && Expressions.next(next).getOpcode() == ICONST_0;
    }

    private void exit(AbstractInsnNode instruction, int line) {
        Emitter.Code code = emitter.before(instruction).probe("returning", "", sites.exit(line).number);
        Type type = Type.getReturnType(method.desc);
        if (type != Type.VOID_TYPE) {
            code.copy(type).value(sites.value(Probe.RETURNED, type, line, expressions.operand(instruction, 0).text()));
        }
        code.probe("leave", "");
    }

    /** The variable of a for-each loop is set just before the mark, and belongs to the pass. */
    private void pass(LdcInsnNode constant) {
        SourceFile.Loop loop = sites.source().loopMarkedBy(constant.cst);
        if (loop != null) {
            Probe pass = sites.at(Probe.PASS, loop.line());
            pass.loopLine = loop.line();
            pass.loopEndLine = loop.endLine();
            emitter.before(loop.isForEach() ? Expressions.previous(constant) : constant).probe("pass", "", pass.number);
        }
    }
}
