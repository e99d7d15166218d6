package waymark.helper;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** The JDK's compiler. It keeps the jars open between requests, since opening them is much of a small request's time. */
final class Javac {
    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final List<Path> libraries;
    private final List<Path> taskJars = new ArrayList<>();
    private byte[][] taskJarContents;
    private StandardJavaFileManager files;

    Javac(List<Path> libraries) {
        this.libraries = libraries;
    }

    /** A file manager whose class path is a task's own jars, then the libraries. Do not close it. */
    StandardJavaFileManager files(Collection<byte[]> jars) throws IOException {
        byte[][] contents = jars.toArray(new byte[0][]);
        if (Arrays.deepEquals(contents, taskJarContents)) {
            return files;
        }
        taskJarContents = null;
        if (files != null) {
            files.close();
        }
        for (Path jar : taskJars) {
            Files.deleteIfExists(jar);
        }
        taskJars.clear();
        for (byte[] content : contents) {
            taskJars.add(Files.write(Files.createTempFile(Path.of(""), "include", ".jar"), content));
        }
        var classPath = new ArrayList<>(taskJars);
        classPath.addAll(libraries);
        files = compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        // Or a jar could bring a compiler plug-in, which starts even without annotation processing.
        files.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
        taskJarContents = contents;
        return files;
    }

    /** A compilation that runs none of the code that it is given. */
    JavacTask task(JavaFileManager manager, List<? extends JavaFileObject> sources, List<String> options,
                   DiagnosticListener<JavaFileObject> listener) {
        var all = new ArrayList<>(List.of("-proc:none", "-Xlint:none", "-nowarn"));
        all.addAll(options);
        return (JavacTask) compiler.getTask(Writer.nullWriter(), manager, listener, all, null, sources);
    }
}
