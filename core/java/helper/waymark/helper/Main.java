package waymark.helper;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Answers requests from standard input until it ends. The arguments are the jars that every task compiles against. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException {
        var input = new DataInputStream(new BufferedInputStream(System.in));
        var output = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        System.setOut(System.err);
        var javac = new Javac(Arrays.stream(arguments).map(Path::of).toList());
        while (true) {
            Fields request;
            try {
                request = Fields.read(input);
            } catch (EOFException end) {
                return;
            }
            Fields answer = new Fields().add("");
            try {
                answer(request, answer, javac);
            } catch (IOException | RuntimeException | AssertionError | StackOverflowError failure) {
                answer = new Fields().add(failure.toString());
            }
            answer.write(output);
        }
    }

    private static void answer(Fields request, Fields answer, Javac javac) throws IOException {
        String name = request.text();
        switch (name) {
            case "version" -> answer.add(Runtime.version().toString());
            case "compile" -> Compilation.answer(request, answer, javac);
            case "uses" -> Uses.answer(request, answer, javac);
            default -> throw new IllegalArgumentException("there is no request named " + name);
        }
    }
}
