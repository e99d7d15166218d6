package waymark.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import waymark.probe.Probe;
import waymark.probe.Program;

/** Puts probes into the classes of one submission, and describes them to the recorder. */
public final class Instrumenter {
    private static final int VERSION_OFFSET = 7;
    /** The instructions with which the compiler finds out whether assertions are on. */
    private static final int ASSERTION_SETUP = 8;

    private final Program program = new Program();
    private final List<SourceFile> sources;

    public Instrumenter(List<SourceFile> sources) {
        this.sources = sources;
        for (SourceFile source : sources) {
            source.imports.forEach((name, line) -> {
                Probe probe = program.add(new Probe());
                probe.kind = Probe.IMPORTED;
                probe.file = program.files.size();
                probe.owner = name;
                source.place(probe, line, name, name.substring(name.lastIndexOf('.') + 1));
            });
            program.files.add(new Program.File(source.path, source.text));
        }
    }

    /** The class as it is to run. It must have been compiled with {@code -g} from the marked text of its source. */
    public byte[] instrument(byte[] classFile, String sourcePath) {
        int file = sources.stream().map(source -> source.path).toList().indexOf(sourcePath);
        var tooLarge = new HashSet<String>();
        while (true) {
            try {
                byte[] instrumented = instrument(readable(classFile), file, tooLarge);
                instrumented[VERSION_OFFSET] = classFile[VERSION_OFFSET];
                return instrumented;
            } catch (MethodTooLargeException error) {
                if (!tooLarge.add(error.getMethodName() + error.getDescriptor())) {
                    throw error;
                }
            } catch (AnalyzerException error) {
                throw new IllegalStateException(error);
            }
        }
    }

    /** ASM refuses the classes of a JDK that is newer than it, though it can carry what they hold. */
    public static byte[] readable(byte[] classFile) {
        byte[] copy = classFile.clone();
        copy[VERSION_OFFSET] = (byte) V17;
        return copy;
    }

    public byte[] program() throws IOException {
        return program.toBytes();
    }

    private byte[] instrument(byte[] classFile, int file, Set<String> tooLarge) throws AnalyzerException {
        var type = new ClassNode();
        new ClassReader(classFile).accept(type, ClassReader.EXPAND_FRAMES);
        var methods = new HashSet<String>();
        String typeName = dottedName(type, type.name);
        program.types.put(type.name.replace('/', '.'), new Program.Type(typeName, file, methods));

        var captures = new HashMap<String, Integer>();
        var enclosing = new HashMap<String, String>();
        for (MethodNode method : type.methods) {
            methods.add(method.name + method.desc);
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof InvokeDynamicInsnNode dynamic && Calls.targetOf(dynamic) != null
                    && Calls.targetOf(dynamic).getName().startsWith("lambda$")) {
                    captures.put(Calls.targetOf(dynamic).getName(), Type.getArgumentTypes(dynamic.desc).length);
                    enclosing.put(Calls.targetOf(dynamic).getName(), method.name);
                }
            }
        }
        for (MethodNode method : type.methods) {
            if (!captures.containsKey(method.name) && isGenerated(type, method)) {
                continue;
            }
            method.localVariables = method.localVariables == null ? new ArrayList<>() : method.localVariables;
            var emitter = new Emitter(method);
            var sites = new Sites(program, sources.get(file), file,
                                  typeName + "." + functionName(method.name, enclosing), method, emitter);
            var probes = new MethodProbes(method, new Expressions(type.name, method), sites, emitter);
            if (tooLarge.contains(method.name + method.desc)) {
                probes.instrumentCallsOnly();
            } else {
                probes.instrument(captures.getOrDefault(method.name, 0));
            }
        }
        var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static String functionName(String method, Map<String, String> enclosing) {
        return enclosing.containsKey(method) ? functionName(enclosing.get(method), enclosing) + ".<lambda>" : method;
    }

    /** From the outermost class, without the package. An anonymous class goes by its number. */
    private static String dottedName(ClassNode type, String name) {
        for (InnerClassNode inner : type.innerClasses) {
            if (inner.name.equals(name) && name.lastIndexOf('$') > 0) {
                String outer = inner.outerName != null ? inner.outerName : name.substring(0, name.lastIndexOf('$'));
                return dottedName(type, outer) + "."
                        + (inner.innerName != null ? inner.innerName : Expressions.simpleName(name));
            }
        }
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** Whether none of the method's code is the student's. */
    private static boolean isGenerated(ClassNode type, MethodNode method) {
        if (((type.access | method.access) & ACC_SYNTHETIC) != 0 || method.instructions.size() == 0) {
            return true;
        }
        String signature = method.name + method.desc;
        if ((type.access & ACC_ENUM) != 0
            && (signature.startsWith("values()") || signature.startsWith("valueOf(Ljava/lang/String;)"))) {
            return true;
        }
        int count = 0;
        boolean setsUpAssertions = false;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof InvokeDynamicInsnNode dynamic
                && dynamic.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")) {
                return true;
            }
            setsUpAssertions |=
                    instruction instanceof MethodInsnNode call && call.name.equals("desiredAssertionStatus");
            count += instruction.getOpcode() >= 0 ? 1 : 0;
        }
        return setsUpAssertions && method.name.equals("<clinit>") && count <= ASSERTION_SETUP;
    }
}
