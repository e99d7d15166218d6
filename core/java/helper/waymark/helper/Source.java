package waymark.helper;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import javax.tools.SimpleJavaFileObject;

/** A source file in memory, whose name is its path in the task. */
final class Source extends SimpleJavaFileObject {
    private final String path;
    private final String text;

    Source(String path, String text) {
        super(URI.create("memory:///" + URLEncoder.encode(path, StandardCharsets.UTF_8)), Kind.SOURCE);
        this.path = path;
        this.text = text;
    }

    static List<Source> of(Map<String, byte[]> files) {
        return files.entrySet().stream()
                .map(file -> new Source(file.getKey(), new String(file.getValue(), StandardCharsets.UTF_8)))
                .toList();
    }

    @Override
    public String getName() {
        return path;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind wanted) {
        // The suffix may be in any letter case.
        return wanted == getKind() && ("/" + path.substring(0, path.lastIndexOf('.'))).endsWith("/" + simpleName);
    }

    @Override
    public String getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }
}
