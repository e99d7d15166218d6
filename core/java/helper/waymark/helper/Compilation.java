package waymark.helper;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import javax.tools.Diagnostic;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import waymark.helper.ClassFiles.ClassFile;
import waymark.instrument.Instrumenter;
import waymark.instrument.SourceFile;

/**
 * The request "compile". The student's files and the includes are compiled first, so that they can learn nothing of the
 * tests, and the tests against them. See core/java/runner/compilation.cpp for the fields.
 */
final class Compilation {
    record Problem(String path, long line, String message) {}

    private static final List<String> OPTIONS = List.of("-g", "-implicit:none", "-Xmaxerrs", "20");
    private static final int LONGEST_PARSED_PAST_ERRORS = 1 << 20;
    private static final Problem TOO_DEEP =
            new Problem("", 0, "the code is too deeply nested, or too large, for the compiler");

    private final Javac javac;
    private final JavaFileManager libraries;
    private final Map<String, byte[]> studentFiles;
    private final Map<String, byte[]> includes;
    private final Map<String, byte[]> tests;
    private final Set<String> expectedPaths;
    private final Set<String> expectedClasses;
    private final Map<String, SourceFile> sources = new LinkedHashMap<>();
    private final List<Problem> problems = new ArrayList<>();

    private Compilation(Fields request, Javac javac) throws IOException {
        this.javac = javac;
        libraries = javac.files(request.files().values());
        studentFiles = request.files();
        includes = request.files();
        tests = request.files();
        expectedPaths = new HashSet<>(request.text().lines().toList());
        expectedClasses = new HashSet<>(request.text().lines().toList());
    }

    static void answer(Fields request, Fields answer, Javac javac) throws IOException {
        new Compilation(request, javac).answer(answer);
    }

    private void answer(Fields answer) throws IOException {
        List<ClassFile> classes = compileSubmission();
        var runnable = new LinkedHashMap<ClassFile, byte[]>();
        var instrumenter = new Instrumenter(List.copyOf(sources.values()));
        for (ClassFile file : classes) {
            try {
                byte[] bytes = file.bytes.toByteArray();
                runnable.put(file, isStudents(file) ? instrumenter.instrument(bytes, file.sourcePath) : bytes);
            } catch (MethodTooLargeException | ClassTooLargeException error) {
                problems.add(new Problem(file.sourcePath, 0, file.binaryName + " has too much code to be traced"));
            }
        }
        if (problems.isEmpty()) {
            for (ClassFile file : compileTests(classes)) {
                runnable.put(file, file.bytes.toByteArray());
            }
        }
        answer.add(instrumenter.program()).add(problems.size());
        for (Problem problem : problems) {
            answer.add(problem.path).add(problem.line).add(problem.message);
        }
        answer.add(runnable.size());
        runnable.forEach((file, bytes) -> {
            answer.add(file.binaryName).add(file.sourcePath).add(hasMain(bytes) ? 1 : 0).add(bytes);
        });
    }

    private boolean isStudents(ClassFile file) {
        return sources.containsKey(file.sourcePath);
    }

    private boolean isInLibrary(String name) throws IOException {
        return name.startsWith("waymark.")
                || libraries.getJavaFileForInput(StandardLocation.CLASS_PATH, name, JavaFileObject.Kind.CLASS) != null;
    }

    /** A file that the task does not ask for, such as a student's own test, is left out if only it has errors. */
    private List<ClassFile> compileSubmission() throws IOException {
        List<ClassFile> classes = compileSubmissionOnce();
        List<Problem> first = List.copyOf(problems);
        while (!problems.isEmpty() && problems.stream().allMatch(this::isInSpareFile)) {
            problems.forEach(problem -> studentFiles.remove(problem.path));
            problems.clear();
            classes = compileSubmissionOnce();
        }
        if (!problems.isEmpty()) {
            problems.clear();
            problems.addAll(first);
            return List.of();
        }
        return classes;
    }

    private boolean isInSpareFile(Problem problem) {
        return studentFiles.containsKey(problem.path) && !expectedPaths.contains(problem.path)
                && studentFiles.keySet().stream().anyMatch(expectedPaths::contains);
    }

    private List<ClassFile> compileSubmissionOnce() throws IOException {
        try {
            return markAndCompile();
        } catch (StackOverflowError | RuntimeException failure) {
            // The compiler wraps what is thrown inside it.
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            if (cause instanceof StackOverflowError) {
                problems.add(TOO_DEEP);
            } else if (!(cause instanceof CancellationException)) {
                throw failure;
            }
            return List.of();
        }
    }

    private List<ClassFile> markAndCompile() throws IOException {
        sources.clear();
        var marked = new LinkedHashMap<>(includes);
        if (!studentFiles.isEmpty()) {
            JavacTask parser = javac.task(libraries, Source.of(studentFiles), OPTIONS, this::reportSyntax);
            for (CompilationUnitTree unit : parser.parse()) {
                if (problems.isEmpty()) {
                    String path = unit.getSourceFile().getName();
                    String text = unit.getSourceFile().getCharContent(true).toString();
                    sources.put(path, new SourceFile(path, text, unit, Trees.instance(parser).getSourcePositions()));
                    marked.put(path, sources.get(path).markedText().getBytes(StandardCharsets.UTF_8));
                }
            }
        }
        if (!problems.isEmpty()) {
            return List.of();
        }
        List<ClassFile> classes = compile(marked, List.of(), (task, event) -> {
            SourceFile source = sources.get(event.getSourceFile().getName());
            if (source != null) {
                Names.findLibraryClasses(task, event, source::addImport);
            }
        });
        for (ClassFile file : classes) {
            if (isStudents(file) && isInLibrary(file.binaryName)) {
                problems.add(new Problem(file.sourcePath, 0, "the name " + file.binaryName + " belongs to a library"));
            }
        }
        return classes;
    }

    /** A test file that does not compile costs only its own tests, and those of the files that need it. */
    private List<ClassFile> compileTests(List<ClassFile> submission) throws IOException {
        var ownClasses = new LinkedHashMap<String, String>();
        submission.stream().filter(this::isStudents).forEach(file -> ownClasses.put(file.binaryName, file.sourcePath));
        while (true) {
            int known = problems.size();
            List<ClassFile> classes = compile(tests, submission, (task, event) -> {
                if (!expectedClasses.isEmpty()) {
                    Names.findImpostors(task, event, ownClasses, expectedClasses, problems);
                }
            });
            if (problems.size() == known) {
                for (ClassFile file : classes) {
                    String path = ownClasses.get(file.binaryName);
                    if (path != null) {
                        problems.add(new Problem(path, 0, "the name " + file.binaryName + " belongs to the tests"));
                    }
                }
                return classes;
            }
            if (!tests.keySet().removeAll(problems.stream().map(Problem::path).toList())) {
                return List.of();
            }
        }
    }

    /** {@code inspector} sees each top-level class once its names are resolved. */
    private List<ClassFile> compile(Map<String, byte[]> files, List<ClassFile> earlier,
                                    BiConsumer<JavacTask, TaskEvent> inspector) {
        var output = new ClassFiles(libraries, earlier);
        if (files.isEmpty()) {
            return output.written;
        }
        JavacTask task = javac.task(output, Source.of(files), OPTIONS, this::report);
        task.addTaskListener(new TaskListener() {
            @Override
            public void finished(TaskEvent event) {
                if (event.getKind() == TaskEvent.Kind.ANALYZE && event.getTypeElement() != null) {
                    inspector.accept(task, event);
                }
            }
        });
        int known = problems.size();
        if (!task.call() && problems.size() == known) {
            problems.add(TOO_DEEP);
        }
        return output.written;
    }

    /** Past an error, the parser can take many seconds over what is no Java at all. */
    private void reportSyntax(Diagnostic<? extends JavaFileObject> diagnostic) {
        report(diagnostic);
        if (diagnostic.getKind() == Diagnostic.Kind.ERROR && diagnostic.getSource() instanceof Source source
            && source.getCharContent(true).length() > LONGEST_PARSED_PAST_ERRORS) {
            throw new CancellationException();
        }
    }

    private void report(Diagnostic<? extends JavaFileObject> diagnostic) {
        if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
            String path = diagnostic.getSource() == null ? "" : diagnostic.getSource().getName();
            problems.add(
                    new Problem(path, Math.max(0, diagnostic.getLineNumber()), diagnostic.getMessage(Locale.ROOT)));
        }
    }

    private static boolean hasMain(byte[] classFile) {
        byte[] readable = Instrumenter.readable(classFile);
        var finder = new ClassVisitor(Opcodes.ASM9) {
            boolean isFound;

            @Override
            public MethodVisitor visitMethod(int access, String name, String descriptor, String signature,
                                             String[] exceptions) {
                int wanted = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
                isFound |= (access & wanted) == wanted && name.equals("main")
                           && descriptor.equals("([Ljava/lang/String;)V");
                return null;
            }
        };
        new ClassReader(readable).accept(finder, ClassReader.SKIP_CODE);
        return finder.isFound;
    }
}
