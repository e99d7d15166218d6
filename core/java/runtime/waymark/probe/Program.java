package waymark.probe;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A student's code, as the instrumenter describes it to the recorder. Both come from one build, so it has no version.
 */
public final class Program {
    /** A class of the student's. {@code name} is dotted from the outermost class, and a method has its descriptor. */
    public record Type(String name, int file, Set<String> methods) {}

    public record File(String path, String text) {}

    public final List<File> files = new ArrayList<>();
    /** By binary name. */
    public final Map<String, Type> types = new HashMap<>();
    public final List<Probe> probes = new ArrayList<>();

    public Probe add(Probe probe) {
        probe.number = probes.size();
        probes.add(probe);
        return probe;
    }

    /** A table of texts, then words, in which a text is its place in the table. */
    public byte[] toBytes() throws IOException {
        var out = new Writer();
        out.words(files.size(), types.size(), probes.size());
        for (File file : files) {
            out.texts(file.path, file.text);
        }
        for (Map.Entry<String, Type> entry : types.entrySet()) {
            Type type = entry.getValue();
            out.texts(entry.getKey(), type.name);
            out.words(type.file, type.methods.size());
            out.texts(type.methods.toArray(new String[0]));
        }
        for (Probe probe : probes) {
            out.words(probe.kind, probe.flags, probe.file, probe.line, probe.column, probe.endColumn, probe.loopLine,
                      probe.loopEndLine, probe.type, probe.slot, probe.held, probe.effect.ordinal(),
                      probe.cost.ordinal());
            out.texts(probe.function, probe.variable, probe.owner, probe.method, probe.descriptor, probe.operands);
            out.words(numberOf(probe.outer), probe.related.length);
            for (Probe related : probe.related) {
                out.words(numberOf(related));
            }
        }
        return out.toBytes();
    }

    /** A probe may refer only to earlier ones. */
    public static Program fromBytes(byte[] bytes) throws IOException {
        var in = new Reader(bytes);
        var program = new Program();
        int fileCount = in.word();
        int typeCount = in.word();
        int probeCount = in.word();
        while (program.files.size() < fileCount) {
            program.files.add(new File(in.text(), in.text()));
        }
        while (program.types.size() < typeCount) {
            var methods = new HashSet<String>();
            program.types.put(in.text(), new Type(in.text(), in.word(), methods));
            for (int count = in.word(); count > 0; count--) {
                methods.add(in.text());
            }
        }
        Effect[] effects = Effect.values();
        Cost[] costs = Cost.values();
        while (program.probes.size() < probeCount) {
            Probe probe = program.add(new Probe());
            probe.kind = in.word();
            probe.flags = in.word();
            probe.file = in.word();
            probe.line = in.word();
            probe.column = in.word();
            probe.endColumn = in.word();
            probe.loopLine = in.word();
            probe.loopEndLine = in.word();
            probe.type = (char) in.word();
            probe.slot = in.word();
            probe.held = in.word();
            probe.effect = effects[in.word()];
            probe.cost = costs[in.word()];
            probe.function = in.text();
            probe.variable = in.text();
            probe.owner = in.text();
            probe.method = in.text();
            probe.descriptor = in.text();
            probe.operands = in.text();
            probe.outer = program.numbered(in.word());
            probe.related = new Probe[in.word()];
            for (int index = 0; index < probe.related.length; index++) {
                probe.related[index] = program.numbered(in.word());
            }
        }
        return program;
    }

    private static int numberOf(Probe probe) {
        return probe == null ? -1 : probe.number;
    }

    private Probe numbered(int number) {
        return number < 0 ? null : probes.get(number);
    }

    private static final class Writer {
        private final Map<String, Integer> table = new LinkedHashMap<>();
        private final ByteArrayOutputStream body = new ByteArrayOutputStream();
        private final DataOutputStream words = new DataOutputStream(body);

        void words(int... numbers) throws IOException {
            for (int number : numbers) {
                words.writeInt(number);
            }
        }

        void texts(String... texts) throws IOException {
            for (String text : texts) {
                table.putIfAbsent(text, table.size());
                words.writeInt(table.get(text));
            }
        }

        byte[] toBytes() throws IOException {
            var bytes = new ByteArrayOutputStream();
            var out = new DataOutputStream(bytes);
            out.writeInt(table.size());
            for (String text : table.keySet()) {
                byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
                out.writeInt(utf8.length);
                out.write(utf8);
            }
            body.writeTo(out);
            return bytes.toByteArray();
        }
    }

    private static final class Reader {
        private final String[] table;
        private final int[] words;
        private int next;

        Reader(byte[] bytes) throws IOException {
            var in = new DataInputStream(new ByteArrayInputStream(bytes));
            table = new String[in.readInt()];
            for (int index = 0; index < table.length; index++) {
                table[index] = new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
            }
            words = new int[in.available() / Integer.BYTES];
            ByteBuffer.wrap(in.readAllBytes()).asIntBuffer().get(words);
        }

        int word() {
            return words[next++];
        }

        String text() {
            return table[word()];
        }
    }
}
