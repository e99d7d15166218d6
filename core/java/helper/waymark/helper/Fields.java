package waymark.helper;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;

/** A request or an answer: fields that are added at the end and taken from the front. */
final class Fields {
    private final Queue<byte[]> fields = new ArrayDeque<>();

    static Fields read(DataInputStream input) throws IOException {
        var message = new Fields();
        for (int count = input.readInt(); count > 0; count--) {
            var field = new byte[input.readInt()];
            input.readFully(field);
            message.add(field);
        }
        return message;
    }

    void write(DataOutputStream output) throws IOException {
        output.writeInt(fields.size());
        for (byte[] field : fields) {
            output.writeInt(field.length);
            output.write(field);
        }
        output.flush();
    }

    Fields add(byte[] bytes) {
        fields.add(bytes);
        return this;
    }

    Fields add(String text) {
        return add(text.getBytes(StandardCharsets.UTF_8));
    }

    Fields add(long number) {
        return add(Long.toString(number));
    }

    byte[] bytes() {
        return fields.remove();
    }

    String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }

    int number() {
        return Integer.parseInt(text());
    }

    /** A count, then the path and the content of each file. */
    Map<String, byte[]> files() {
        var files = new LinkedHashMap<String, byte[]>();
        for (int count = number(); count > 0; count--) {
            files.put(text(), bytes());
        }
        return files;
    }
}
