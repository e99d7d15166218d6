package waymark.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import waymark.instrument.Expressions.Expression;
import waymark.probe.Cost;
import waymark.probe.Effect;
import waymark.probe.Probe;

/** Puts probes around the calls that a method makes. */
final class Calls {
    private static final String REFER = "(Ljava/lang/Object;I)V";
    /** What the compiler calls on its own variables, for a loop, a switch or a resource. */
    private static final Set<String> COMPILERS_CALLS = Set.of("hasNext", "next", "hashCode", "equals", "addSuppressed");
    private static final Set<String> EMPTY_CONSTRUCTORS =
            Set.of("java/lang/Object", "java/lang/Record", "java/lang/Enum");

    private final Expressions expressions;
    private final Sites sites;
    private final Emitter emitter;

    Calls(Expressions expressions, Sites sites, Emitter emitter) {
        this.expressions = expressions;
        this.sites = sites;
        this.emitter = emitter;
    }

    /** The method that a method reference or a lambda stands for, or null. */
    static Handle targetOf(InvokeDynamicInsnNode dynamic) {
        return dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory") ? (Handle) dynamic.bsmArgs[1] : null;
    }

    void instrument(MethodInsnNode call) {
        if (isPlumbing(call)) {
            return;
        }
        boolean isQuiet = isCompilers(call);
        boolean isStatic = call.getOpcode() == INVOKESTATIC;
        boolean isConstructor = call.name.equals("<init>");
        Effect effect = isQuiet ? Effect.READS : Effects.of(call.owner, call.name, call.desc, isStatic);
        Type[] arguments = Type.getArgumentTypes(call.desc);
        int first = isStatic ? 0 : 1;
        Cost cost = isQuiet ? Cost.NONE : Effects.costOf(call.owner, call.name, call.desc);
        boolean isCharged =
                cost != Cost.NONE && cost != Cost.RESULT && first + arguments.length > (cost == Cost.ARGUMENT ? 1 : 0);
        boolean isHarmless = !isCharged && effect == Effect.READS && call.owner.startsWith("java/")
                             && (isStatic || isConstructor || call.owner.equals("java/lang/String"));

        var operands = new StringBuilder();
        var paths = new Probe[first + arguments.length];
        for (int index = 0; index < paths.length; index++) {
            boolean isHeld =
                    !isHarmless && (index < first ? !isConstructor : Effects.mayChange(arguments[index - first]));
            boolean isIndex = (effect.isEdit() || isCharged) && index >= first
                              && arguments[index - first] == Type.INT_TYPE && index < 5;
            operands.append(isHeld ? 'L' : isIndex ? 'I' : '-');
            if (isHeld) {
                paths[index] = sites.change(expressions.operand(call, paths.length - 1 - index), index,
                                            expressions.lineOf(call));
            }
        }
        Probe probe = calleeAt(call, call.owner, call.name, call.desc);
        probe.effect = effect;
        probe.cost = isCharged ? cost : Cost.NONE;
        probe.related = paths;
        probe.operands = operands.toString();
        probe.flags = (isQuiet ? Probe.QUIET : 0)
                      | (!isStatic && call.getOpcode() != INVOKESPECIAL && !isHarmless ? Probe.VIRTUAL : 0);
        holdOperands(emitter.before(call), arguments, probe.operands);
        if (isCharged) {
            emitter.before(call).probe("charge", "", probe.number);
        }
        emitter.before(call).probe(probe.is(Probe.VIRTUAL) ? "dispatch" : "call", "", probe.number);
        emitter.after(call).probe("called", "");

        Type result = isConstructor ? Expressions.OBJECT : Type.getReturnType(call.desc);
        if (cost == Cost.RESULT && result.getSort() >= Type.ARRAY && !expressions.constructsThis(call)) {
            emitter.after(call).made();
        }
        int following = Expressions.next(call).getOpcode();
        boolean isUsed = following != POP && following != POP2;
        if (!isQuiet && isUsed && result != Type.VOID_TYPE && !expressions.constructsThis(call)) {
            emitter.after(call).copy(result).value(
                    sites.value(Probe.COMPUTED, result, probe.line, textsOf(call, call.owner, call.name)));
        }
    }

    /** A method that is handed on to be called counts as called. */
    void instrument(InvokeDynamicInsnNode dynamic) {
        Handle target = targetOf(dynamic);
        if (target != null && !target.getName().startsWith("lambda$")) {
            Probe probe = calleeAt(dynamic, target.getOwner(), target.getName(), target.getDesc());
            probe.effect = Effects.of(target.getOwner(), target.getName(), target.getDesc(),
                                      target.getTag() == H_INVOKESTATIC);
            boolean hasReceiver = Type.getArgumentTypes(dynamic.desc).length > 0;
            emitter.before(dynamic).op(hasReceiver ? DUP : ACONST_NULL).number(probe.number).call("refer", REFER);
        }
    }

    /** In a method that has no room for more. */
    void noteOnly(MethodInsnNode call) {
        if (!isPlumbing(call) && !isCompilers(call)) {
            emitter.before(call)
                    .op(ACONST_NULL)
                    .number(calleeAt(call, call.owner, call.name, call.desc).number)
                    .call("refer", REFER);
        }
    }

    private Probe calleeAt(AbstractInsnNode instruction, String owner, String name, String descriptor) {
        Probe probe = sites.at(Probe.CALLED, expressions.lineOf(instruction), textsOf(instruction, owner, name));
        probe.owner = owner.startsWith("[") ? "java.lang.Object" : owner.replace('/', '.');
        probe.method = name;
        probe.descriptor = descriptor;
        return probe;
    }

    private String[] textsOf(AbstractInsnNode call, String owner, String name) {
        String bare = (name.equals("<init>") ? "new " + Expressions.simpleName(owner) : name) + "()";
        return call instanceof MethodInsnNode && !name.equals("append")
                ? new String[] {expressions.resultOf(call).text(), bare}
                : new String[] {bare};
    }

    /** The receiver stays where it is, so that the JVM's message on a null one still names it. */
    private void holdOperands(Emitter.Code code, Type[] arguments, String operands) {
        int first = operands.length() - arguments.length;
        int deepest = 0;
        while (deepest < operands.length() && operands.charAt(deepest) == '-') {
            deepest++;
        }
        int spare = emitter.firstSpare();
        for (int index = operands.length() - 1; index >= deepest; index--) {
            if (operands.charAt(index) == 'L') {
                code.op(DUP).hold(index);
            } else if (operands.charAt(index) == 'I') {
                code.op(DUP).probe("hold", "I", index);
            }
            if (index > deepest) {
                code.variable(arguments[index - first], ISTORE, spare);
                spare += arguments[index - first].getSize();
            }
        }
        for (int index = deepest + 1; index < operands.length(); index++) {
            spare -= arguments[index - first].getSize();
            code.variable(arguments[index - first], ILOAD, spare);
        }
    }

    private Expression receiverOf(MethodInsnNode call) {
        return expressions.operand(call, Type.getArgumentTypes(call.desc).length);
    }

    /** A call that the student did not write, and that can neither change anything nor reach their code. */
    private boolean isPlumbing(MethodInsnNode call) {
        boolean checksNull = call.name.equals("requireNonNull") && Expressions.previous(call).getOpcode() == DUP
                             && Expressions.next(call).getOpcode() == POP;
        boolean picksCase = call.name.equals("ordinal") && Expressions.next(call).getOpcode() == IALOAD
                && expressions.operand(Expressions.next(call), 1).sort() == Expressions.Sort.HIDDEN;
        return checksNull || picksCase || Expressions.isBoxing(call) || call.name.equals("desiredAssertionStatus")
                || call.name.equals("$values")
                || (EMPTY_CONSTRUCTORS.contains(call.owner) && expressions.constructsThis(call));
    }

    private boolean isCompilers(MethodInsnNode call) {
        if (call.name.equals("iterator") && Expressions.next(call) instanceof VarInsnNode store
            && store.getOpcode() == ASTORE) {
            return expressions.variableAt(store, store.var) == null;
        }
        return call.getOpcode() != INVOKESTATIC && COMPILERS_CALLS.contains(call.name)
                && receiverOf(call).sort() == Expressions.Sort.HIDDEN;
    }
}
