package waymark.helper;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Keeps what a compilation writes in memory, and lets it read what an earlier one wrote, after the libraries. */
final class ClassFiles extends ForwardingJavaFileManager<JavaFileManager> {
    static final class ClassFile extends SimpleJavaFileObject {
        final String binaryName;
        final String sourcePath;
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        ClassFile(String binaryName, String sourcePath) {
            super(URI.create("memory:///" + URLEncoder.encode(binaryName, StandardCharsets.UTF_8)), Kind.CLASS);
            this.binaryName = binaryName;
            this.sourcePath = sourcePath;
        }

        String packageName() {
            return binaryName.substring(0, Math.max(0, binaryName.lastIndexOf('.')));
        }

        @Override
        public OutputStream openOutputStream() {
            return bytes;
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(bytes.toByteArray());
        }
    }

    final List<ClassFile> written = new ArrayList<>();
    private final List<ClassFile> earlier;

    ClassFiles(JavaFileManager libraries, List<ClassFile> earlier) {
        super(libraries);
        this.earlier = earlier;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind,
                                               FileObject source) {
        written.add(new ClassFile(name, source.getName()));
        return written.get(written.size() - 1);
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds,
                                         boolean recurses) throws IOException {
        var files = new ArrayList<JavaFileObject>();
        super.list(location, packageName, kinds, recurses).forEach(files::add);
        if (location == StandardLocation.CLASS_PATH && kinds.contains(JavaFileObject.Kind.CLASS)) {
            earlier.stream().filter(file -> file.packageName().equals(packageName)).forEach(files::add);
        }
        return files;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof ClassFile own ? own.binaryName : super.inferBinaryName(location, file);
    }
}
