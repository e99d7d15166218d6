package waymark.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Works out which expression of the source each operand in a method's byte code is. The code must not change
 * meanwhile.
 */
final class Expressions {
    /** What an expression is to the student. */
    enum Sort {
        TEMPORARY,
        /** A sum or the like, which needs parentheses inside another. */
        OPERATION,
        /** A variable, or a part of one: {@code grid[i]}, {@code this.items}, {@code lists.get(k)}. */
        PATH,
        /** The same for a static field. */
        GLOBAL_PATH,
        /** A variable that the compiler made. */
        HIDDEN
    }

    /**
     * {@code maker} leaves the value on the stack, and {@code outer} is the path that it is a part of. Either may be
     * null.
     */
    record Expression(String text, Type type, Sort sort, AbstractInsnNode maker, Expression outer) {
        boolean isPath() {
            return sort == Sort.PATH || sort == Sort.GLOBAL_PATH;
        }

        Expression as(Type other) {
            return new Expression(text, other, sort, maker, outer);
        }
    }

    static final Type OBJECT = Type.getType(Object.class);

    private static final String UNKNOWN_TEXT = "…";
    private static final Expression UNKNOWN = new Expression(UNKNOWN_TEXT, OBJECT, Sort.TEMPORARY, null, null);
    private static final int MAX_TEXT = 80;
    private static final Type[] NUMBERS = {Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE};
    private static final String[] OPERATORS = {"+", "-", "*", "/", "%", "-", "<<", ">>", ">>>", "&", "|", "^"};
    /** The descriptors of what the array loads give, and of what the conversions do, in the order of their opcodes. */
    private static final String ELEMENTS = "IJFDLBCS";
    private static final String CONVERSIONS = "JFDIFDIJDIJFBCS";
    private static final Set<String> GETTERS =
            Set.of("get", "getOrDefault", "computeIfAbsent", "peek", "getFirst", "getLast", "getValue");
    private static final Set<String> BOXES =
            Set.of("java/lang/Integer", "java/lang/Long", "java/lang/Double", "java/lang/Float", "java/lang/Short",
                   "java/lang/Byte", "java/lang/Character", "java/lang/Boolean");

    private final String owner;
    private final MethodNode method;
    private final InsnList code;
    private final Frame<SourceValue>[] frames;
    private final Expression[] results;
    private final int[] lines;
    private AbstractInsnNode chainedCall;

    Expressions(String owner, MethodNode method) throws AnalyzerException {
        this.owner = owner;
        this.method = method;
        code = method.instructions;
        frames = new Analyzer<>(new SourceInterpreter(ASM9) {
            /** A copy on the stack is the same expression, and what a variable was set to does not matter. */
            @Override
            public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
                if (!(instruction instanceof VarInsnNode)) {
                    return value;
                }
                return instruction.getOpcode() >= ISTORE ? new SourceValue(value.size)
                                                         : new SourceValue(value.size, instruction);
            }
        }).analyze(owner, method);
        results = new Expression[code.size()];
        lines = new int[code.size()];
        int line = 0;
        int unconstructed = 0;
        for (AbstractInsnNode instruction : code) {
            line = instruction instanceof LineNumberNode mark ? mark.line : line;
            lines[code.indexOf(instruction)] = line;
            unconstructed += instruction.getOpcode() == NEW ? 1 : 0;
            if (instruction instanceof MethodInsnNode call && call.name.equals("<init>") && --unconstructed < 0) {
                chainedCall = call;
                unconstructed = 0;
            }
        }
    }

    /** Whether it is a constructor's call of {@code super} or {@code this}: the one that no {@code new} belongs to. */
    boolean constructsThis(MethodInsnNode call) {
        return call == chainedCall;
    }

    static AbstractInsnNode next(AbstractInsnNode instruction) {
        AbstractInsnNode next = instruction.getNext();
        return next == null || next.getOpcode() >= 0 ? next : next(next);
    }

    static AbstractInsnNode previous(AbstractInsnNode instruction) {
        AbstractInsnNode previous = instruction.getPrevious();
        return previous == null || previous.getOpcode() >= 0 ? previous : previous(previous);
    }

    static boolean isBoxing(MethodInsnNode call) {
        return BOXES.contains(call.owner)
                && (call.name.equals("valueOf") ? call.desc.charAt(1) != 'L' : call.name.endsWith("Value"));
    }

    static boolean isArithmetic(int opcode) {
        return opcode >= IADD && opcode <= LXOR;
    }

    static boolean isArrayLoad(int opcode) {
        return opcode >= IALOAD && opcode <= SALOAD;
    }

    static String simpleName(String internalName) {
        return internalName.substring(Math.max(internalName.lastIndexOf('/'), internalName.lastIndexOf('$')) + 1);
    }

    boolean isReachable(AbstractInsnNode instruction) {
        return frames[code.indexOf(instruction)] != null;
    }

    int lineOf(AbstractInsnNode instruction) {
        return lines[code.indexOf(instruction)];
    }

    /**
     * The variable of the student's that is loaded or stored there, or null. Its scope begins only after its first
     * store.
     */
    LocalVariableNode variableAt(AbstractInsnNode instruction, int index) {
        int at = code.indexOf(instruction);
        boolean isStore = instruction.getOpcode() >= ISTORE && instruction.getOpcode() <= ASTORE;
        int latestStart = isStore ? code.indexOf(next(instruction)) : at;
        for (LocalVariableNode variable : method.localVariables) {
            if (variable.index == index && code.indexOf(variable.start) <= latestStart
                && at < code.indexOf(variable.end)) {
                return isCompilers(variable.name) ? null : variable;
            }
        }
        return null;
    }

    /** The operand that lies {@code depth} values below the top of the stack before the instruction. */
    Expression operand(AbstractInsnNode instruction, int depth) {
        Frame<SourceValue> frame = frames[code.indexOf(instruction)];
        Set<AbstractInsnNode> makers = frame.getStack(frame.getStackSize() - 1 - depth).insns;
        return makers.size() == 1 ? resultOf(makers.iterator().next()) : UNKNOWN;
    }

    Expression resultOf(AbstractInsnNode instruction) {
        int at = code.indexOf(instruction);
        if (results[at] == null) {
            Expression result = describe(instruction);
            results[at] = result.text.length() <= MAX_TEXT
                                  ? result
                                  : new Expression(UNKNOWN_TEXT, result.type, Sort.TEMPORARY, instruction, null);
        }
        return results[at];
    }

    private static boolean isCompilers(String name) {
        return name.indexOf('$') >= 0;
    }

    private Expression describe(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof VarInsnNode load) {
            LocalVariableNode variable = variableAt(load, load.var);
            return variable == null ? new Expression(UNKNOWN_TEXT, OBJECT, Sort.HIDDEN, load, null)
                                    : new Expression(variable.name, Type.getType(variable.desc), Sort.PATH, load, null);
        } else if (instruction instanceof FieldInsnNode field) {
            return field(field, opcode == GETFIELD ? operand(field, 0) : null);
        } else if (instruction instanceof MethodInsnNode call) {
            return call(call);
        } else if (isArrayLoad(opcode)) {
            Expression array = operand(instruction, 1);
            char letter = ELEMENTS.charAt(opcode - IALOAD);
            Type type = array.type.getSort() == Type.ARRAY ? Type.getType(array.type.getDescriptor().substring(1))
                    : letter == 'L' ? OBJECT : Type.getType(String.valueOf(letter));
            return part(array, "[" + operand(instruction, 0).text + "]", type, instruction);
        } else if (isArithmetic(opcode)) {
            return arithmetic(instruction);
        } else if (opcode >= I2L && opcode <= I2S) {
            return operand(instruction, 0).as(Type.getType(CONVERSIONS.substring(opcode - I2L, opcode - I2L + 1)));
        } else if (opcode == CHECKCAST) {
            return operand(instruction, 0).as(Type.getObjectType(((TypeInsnNode) instruction).desc));
        } else if (opcode == ARRAYLENGTH) {
            return part(operand(instruction, 0), ".length", Type.INT_TYPE, instruction);
        }
        return new Expression(constantText(instruction), OBJECT, Sort.TEMPORARY, instruction, null);
    }

    /** {@code object} is null for a static field. */
    Expression field(FieldInsnNode field, Expression object) {
        Type type = Type.getType(field.desc);
        if (field.name.startsWith("val$")) {
            return new Expression(field.name.substring("val$".length()), type, Sort.PATH, field, null);
        } else if (field.name.startsWith("this$")) {
            return new Expression("this", type, Sort.PATH, field, null);
        } else if (isCompilers(field.name)) {
            return new Expression(UNKNOWN_TEXT, type, Sort.HIDDEN, field, null);
        } else if (object == null) {
            boolean isOwn = owner.equals(field.owner) || owner.startsWith(field.owner + "$");
            return new Expression(isOwn ? field.name : simpleName(field.owner) + "." + field.name, type,
                                  Sort.GLOBAL_PATH, field, null);
        }
        return part(object, "." + field.name, type, field);
    }

    private static Expression part(Expression whole, String selector, Type type, AbstractInsnNode maker) {
        return new Expression(whole.text + selector, type, whole.sort, maker, whole.isPath() ? whole : null);
    }

    private Expression call(MethodInsnNode call) {
        Type result = Type.getReturnType(call.desc);
        int count = Type.getArgumentTypes(call.desc).length;
        if (isBoxing(call)) {
            return operand(call, 0).as(result);
        }
        if (call.name.equals("append") && call.owner.startsWith("java/lang/StringBu")) {
            return operand(call, count);
        }
        List<String> arguments = new ArrayList<>();
        for (int depth = count - 1; depth >= 0; depth--) {
            arguments.add(operand(call, depth).text);
        }
        String list = "(" + String.join(", ", arguments) + ")";
        if (call.name.equals("<init>")) {
            return new Expression("new " + simpleName(call.owner) + list, OBJECT, Sort.TEMPORARY, call, null);
        }
        if (call.getOpcode() == INVOKESTATIC) {
            return new Expression((call.owner.equals(owner) ? "" : simpleName(call.owner) + ".") + call.name + list,
                                  result, Sort.TEMPORARY, call, null);
        }
        Expression receiver = operand(call, count);
        if (receiver.isPath() && GETTERS.contains(call.name) && call.owner.startsWith("java/util/")) {
            String shown = count > 0 ? ".get(" + arguments.get(0) + ")" : "." + call.name + "()";
            return part(receiver, shown, result, call);
        }
        return new Expression(receiver.text + "." + call.name + list, result, Sort.TEMPORARY, call, null);
    }

    private Expression arithmetic(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        boolean isBitwise = opcode >= ISHL;
        Type type = NUMBERS[isBitwise ? (opcode - ISHL) % 2 : (opcode - IADD) % 4];
        String operator = OPERATORS[isBitwise ? 6 + (opcode - ISHL) / 2 : (opcode - IADD) / 4];
        Expression right = operand(instruction, 0);
        if (opcode >= INEG && opcode <= DNEG) {
            return new Expression(operator + enclosed(right), type, Sort.TEMPORARY, instruction, null);
        }
        Expression left = operand(instruction, 1);
        // Between two conditions, which have no maker of their own, it is one more.
        boolean isTruth = opcode >= IAND
                          && (left.type == Type.BOOLEAN_TYPE || right.type == Type.BOOLEAN_TYPE
                              || (left == UNKNOWN && right == UNKNOWN));
        String text = enclosed(left) + " " + operator + " " + enclosed(right);
        return new Expression(text, isTruth && type == Type.INT_TYPE ? Type.BOOLEAN_TYPE : type, Sort.OPERATION,
                              instruction, null);
    }

    private static String enclosed(Expression operand) {
        return operand.sort == Sort.OPERATION ? "(" + operand.text + ")" : operand.text;
    }

    private static String constantText(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
            return Integer.toString(opcode - ICONST_0);
        } else if (opcode == LCONST_0 || opcode == LCONST_1) {
            return Integer.toString(opcode - LCONST_0);
        } else if (opcode == BIPUSH || opcode == SIPUSH) {
            return Integer.toString(((IntInsnNode) instruction).operand);
        } else if (instruction instanceof LdcInsnNode constant && !(constant.cst instanceof Type)) {
            return constant.cst instanceof String text ? '"' + text.replace("\n", "\\n") + '"'
                                                       : constant.cst.toString();
        }
        return opcode == ACONST_NULL ? "null" : UNKNOWN_TEXT;
    }
}
