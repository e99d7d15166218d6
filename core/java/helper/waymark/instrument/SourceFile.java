package waymark.instrument;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import waymark.probe.Probe;

/** What a student's source says that its class files do not: loops, headings, imports and columns. */
public final class SourceFile {
    record Loop(int line, int endLine, boolean isForEach) {}

    private record Heading(int line, int endLine) {}

    /** Plus a loop's number, the constant that marks the start of its body. */
    private static final long LOOP_MARK = 0x5741_594D_0000_0000L;
    private static final int MAX_SEARCHED_LINE = 400;

    final String path;
    final String text;
    /** The line of each name that is imported, or used as if it were. */
    final Map<String, Integer> imports = new LinkedHashMap<>();
    private final String[] lines;
    private final List<Loop> loops = new ArrayList<>();
    /** By line, from 1: the innermost, or of several on that line the last. */
    private final Loop[] loopsByLine;
    private final Map<String, List<Heading>> headings = new HashMap<>();
    private final Map<Integer, String> insertions = new TreeMap<>();

    public SourceFile(String path, String text, CompilationUnitTree unit, SourcePositions positions) {
        this.path = path;
        this.text = text;
        lines = text.split("\n", -1);
        loopsByLine = new Loop[lines.length + 1];
        new Scanner(unit, positions).scan(unit, null);
    }

    /**
     * The text to compile. Byte code has only jumps, so each loop's body begins with a local variable whose value tells
     * the instrumenter where a pass begins. No line moves.
     */
    public String markedText() {
        var marked = new StringBuilder();
        int copied = 0;
        for (Map.Entry<Integer, String> insertion : insertions.entrySet()) {
            marked.append(text, copied, insertion.getKey()).append(insertion.getValue());
            copied = insertion.getKey();
        }
        return marked.append(text, copied, text.length()).toString();
    }

    public void addImport(String name, int line) {
        imports.putIfAbsent(name, line);
    }

    /** Null if the constant is no mark. */
    Loop loopMarkedBy(Object constant) {
        long number = constant instanceof Long mark ? mark - LOOP_MARK : -1;
        return number >= 0 && number < loops.size() ? loops.get((int) number) : null;
    }

    /** The line of the method that has code on {@code line}. */
    int headingLine(String method, int line) {
        int found = line;
        for (Heading heading : headings.getOrDefault(method, List.of())) {
            if (heading.line <= line && line <= heading.endLine) {
                found = heading.line;
            }
        }
        return found;
    }

    /** Puts a probe on a line, at the first of these expressions that is found there, or else on all of it. */
    void place(Probe probe, int line, String... expressions) {
        probe.line = Math.max(1, Math.min(line, lines.length));
        Loop loop = line == probe.line ? loopsByLine[line] : null;
        if (loop != null) {
            probe.loopLine = loop.line;
            probe.loopEndLine = loop.endLine;
        }
        String code = lines[probe.line - 1];
        int[] range = null;
        for (int index = 0; range == null && index < expressions.length && code.length() <= MAX_SEARCHED_LINE;
             index++) {
            range = find(code, expressions[index]);
        }
        if (range == null) {
            code = code.substring(0, Math.min(code.length(), MAX_SEARCHED_LINE)).stripTrailing();
            range = new int[] {code.length() - code.stripLeading().length(), code.length()};
        }
        probe.column = code.substring(0, range[0]).getBytes(StandardCharsets.UTF_8).length;
        probe.endColumn = code.substring(0, range[1]).getBytes(StandardCharsets.UTF_8).length;
    }

    /** Byte code forgets spaces, parentheses and whether {@code this.} was written. */
    private static int[] find(String code, String expression) {
        for (int start = 0; start < code.length(); start++) {
            if (isIgnored(code.charAt(start)) || (start > 0 && continuesWord(code, start))) {
                continue;
            }
            int end = matchEnd(code, start, expression);
            if (end > start && (end == code.length() || !continuesWord(code, end))) {
                return balanced(code, start, end, expression.endsWith("()"));
            }
        }
        return null;
    }

    private static int matchEnd(String code, int start, String expression) {
        int at = start;
        for (int index = 0; index < expression.length(); index++) {
            if (isIgnored(expression.charAt(index))) {
                continue;
            }
            while (at < code.length() && isIgnored(code.charAt(at))) {
                at++;
            }
            if (expression.startsWith("this.", index) && !code.startsWith("this.", at)) {
                index += "this".length();
            } else if (at == code.length() || code.charAt(at++) != expression.charAt(index)) {
                return -1;
            }
        }
        return at;
    }

    private static int[] balanced(String code, int start, int end, boolean takesArguments) {
        int[] range = {start, takesArguments && code.startsWith("(", end) ? end + 1 : end};
        int open = 0;
        for (int at = start; at < code.length() && (at < range[1] || open > 0); at++) {
            open += code.charAt(at) == '(' ? 1 : code.charAt(at) == ')' ? -1 : 0;
            if (open < 0) {
                range[0] = Math.max(0, code.lastIndexOf('(', range[0] - 1));
                open = 0;
            }
            range[1] = Math.max(range[1], at + 1);
        }
        return range;
    }

    private static boolean isIgnored(char character) {
        return character <= ' ' || character == '(' || character == ')';
    }

    private static boolean continuesWord(String code, int at) {
        return Character.isJavaIdentifierPart(code.charAt(at - 1)) && Character.isJavaIdentifierPart(code.charAt(at));
    }

    private final class Scanner extends TreeScanner<Void, Void> {
        private final CompilationUnitTree unit;
        private final SourcePositions positions;

        Scanner(CompilationUnitTree unit, SourcePositions positions) {
            this.unit = unit;
            this.positions = positions;
        }

        @Override
        public Void visitImport(ImportTree tree, Void none) {
            addImport(tree.getQualifiedIdentifier().toString().replace(".*", ""), lineAt(start(tree)));
            return null;
        }

        @Override
        public Void visitMethod(MethodTree tree, Void none) {
            int name = text.indexOf('(', Math.max(start(tree), end(tree.getModifiers())));
            headings.computeIfAbsent(tree.getName().toString(), key -> new ArrayList<>()).add(new Heading(
                                     lineAt(Math.min(Math.max(name, start(tree)), end(tree))), lineAt(end(tree) - 1)));
            return super.visitMethod(tree, none);
        }

        @Override
        public Void visitForLoop(ForLoopTree tree, Void none) {
            mark(tree, tree.getStatement());
            return super.visitForLoop(tree, none);
        }

        @Override
        public Void visitEnhancedForLoop(EnhancedForLoopTree tree, Void none) {
            mark(tree, tree.getStatement());
            return super.visitEnhancedForLoop(tree, none);
        }

        @Override
        public Void visitWhileLoop(WhileLoopTree tree, Void none) {
            mark(tree, tree.getStatement());
            return super.visitWhileLoop(tree, none);
        }

        @Override
        public Void visitDoWhileLoop(DoWhileLoopTree tree, Void none) {
            mark(tree, tree.getStatement());
            return super.visitDoWhileLoop(tree, none);
        }

        private void mark(Tree loop, Tree body) {
            insertions.merge(start(body), "{long $pass" + loops.size() + "=" + (LOOP_MARK + loops.size()) + "L;",
                             String::concat);
            insertions.merge(end(body), "}", String::concat);
            var found = new Loop(lineAt(start(loop)), lineAt(end(loop) - 1), loop instanceof EnhancedForLoopTree);
            loops.add(found);
            Arrays.fill(loopsByLine, found.line, found.endLine + 1, found);
        }

        private int start(Tree tree) {
            return (int) positions.getStartPosition(unit, tree);
        }

        private int end(Tree tree) {
            return (int) positions.getEndPosition(unit, tree);
        }

        private int lineAt(int position) {
            return (int) unit.getLineMap().getLineNumber(position);
        }
    }
}
