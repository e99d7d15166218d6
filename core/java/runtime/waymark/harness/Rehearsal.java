package waymark.harness;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.StringConcatException;
import java.lang.invoke.StringConcatFactory;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.Assert;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.runner.JUnitCore;

/** Loads the classes that most runs need, so that the JVM can archive them as it ends. */
public final class Rehearsal {
    private Rehearsal() {}

    /** The argument is the jar of this class. */
    public static void main(String[] arguments) throws IOException, StringConcatException {
        try (var jar = new ZipFile(arguments[0])) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                load(entry.getName().replace(".class", "").replace('/', '.'));
            }
        }
        useTheLanguage();
        new JUnitCore().run(OfJUnit4.class);
        if (load("org.junit.jupiter.api.Test")) {
            OfJUnit5.run();
        }
    }

    private static boolean load(String name) {
        try {
            Class.forName(name, false, Rehearsal.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException | LinkageError absent) {
            return false;
        }
    }

    private static void useTheLanguage() throws StringConcatException {
        record Pair(int first, String second) {}
        var pair = new Pair(new Scanner("1").nextInt(), String.format("%d %.1f", 1, 2.0));
        System.out.println(List.of(pair, pair).stream().distinct().map(Pair::toString).collect(Collectors.joining()));
        for (Class<?> type : List.of(String.class, Object.class, int.class)) {
            for (MethodType parts :
                 List.of(MethodType.methodType(String.class, type), MethodType.methodType(String.class, type, type))) {
                StringConcatFactory.makeConcatWithConstants(MethodHandles.lookup(), "join", parts,
                                                            " \1".repeat(parts.parameterCount()));
            }
        }
    }

    public static final class OfJUnit4 {
        @org.junit.Test(timeout = 10_000, expected = IllegalStateException.class)
        public void throwing() {
            throw new IllegalStateException();
        }

        @org.junit.Test
        public void failing() {
            Assert.assertArrayEquals(new int[] {1}, new int[] {1});
            Assert.assertEquals("one", "two");
        }
    }

    static final class OfJUnit5 {
        static void run() {
            JUnit5Driver.launcher().execute(LauncherDiscoveryRequestBuilder.request()
                                                    .selectors(DiscoverySelectors.selectClass(OfJUnit5.class))
                                                    .build());
        }

        @org.junit.jupiter.api.Test
        void failing() {
            Assertions.assertThrows(IllegalStateException.class, () -> Collections.emptyIterator().remove());
            Assertions.assertArrayEquals(new int[] {1}, new int[] {1});
            Assertions.assertEquals(1, 2);
        }

        @ParameterizedTest
        @ValueSource(ints = 1)
        void withCases(int number) {
            Assertions.assertTrue(number > 0);
        }
    }
}
