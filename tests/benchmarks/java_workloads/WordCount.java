import java.util.HashMap;
import java.util.Map;
import java.util.Random;

public class WordCount {
    static String run(int size) {
        Random random = new Random(1);
        Map<String, Integer> counts = new HashMap<>();
        for (int i = 0; i < size; i++) {
            String word = "w" + random.nextInt(size / 2);
            counts.put(word, counts.getOrDefault(word, 0) + 1);
        }
        StringBuilder report = new StringBuilder();
        for (Map.Entry<String, Integer> entry : counts.entrySet()) {
            report.append(entry.getKey()).append(": ").append(entry.getValue()).append('\n');
        }
        return report.toString();
    }
}
