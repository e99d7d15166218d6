package waymark.harness;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the host asks of this process, as texts by key. A key may repeat. */
final class Request {
    private final Map<String, List<String>> texts = new HashMap<>();

    Request() throws IOException {
        String[] fields = new String(read(".waymark/request"), StandardCharsets.UTF_8).split("\0", -1);
        for (int index = 0; index + 1 < fields.length; index += 2) {
            texts.putIfAbsent(fields[index], new ArrayList<>());
            texts.get(fields[index]).add(fields[index + 1]);
        }
    }

    static byte[] read(String path) throws IOException {
        try (var file = new FileInputStream(path)) {
            return file.readAllBytes();
        }
    }

    boolean has(String key) {
        return texts.containsKey(key);
    }

    String one(String key) {
        return texts.get(key).get(0);
    }

    List<String> all(String key) {
        return texts.getOrDefault(key, List.of());
    }

    long observations() {
        return Long.parseLong(one("budget"));
    }

    long patienceNanos() {
        return (long) (Double.parseDouble(one("recording seconds")) * 1e9);
    }
}
