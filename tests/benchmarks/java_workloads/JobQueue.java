import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;

public class JobQueue {
    record Job(int due, int number) {}

    static long run(int size) {
        Random random = new Random(1);
        PriorityQueue<Job> jobs = new PriorityQueue<>(Comparator.comparingInt(job -> job.due));
        for (int i = 0; i < size; i++) {
            jobs.offer(new Job(random.nextInt(size), i));
        }
        long lateness = 0;
        for (int now = 0; !jobs.isEmpty(); now++) {
            lateness += Math.max(0, now - jobs.poll().due());
        }
        return lateness;
    }
}
