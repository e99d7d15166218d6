package waymark.helper;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import waymark.helper.UseScanner.Use;

/** Cuts a test down to what its analysis has left in doubt, so that the next one does not resolve the rest again. */
final class Doubts extends TreePathScanner<Void, Void> {
    private final Analysis analysis;
    private final CompilationUnitTree test;
    private final TreeSet<Long> positions = new TreeSet<>();
    private final char[] text;
    /** Of the method that is being scanned. */
    private boolean isNeeded;

    private Doubts(Analysis analysis, CompilationUnitTree test, Source source) {
        this.analysis = analysis;
        this.test = test;
        text = source.getCharContent(true).toCharArray();
    }

    /** The tests, with blanks in the bodies of the methods that leave no doubt. All else keeps its position. */
    static List<Source> narrow(List<Source> tests, Analysis analysis, List<Use> uses) {
        var narrowed = new ArrayList<Source>();
        for (Source source : tests) {
            var doubts = new Doubts(analysis, analysis.tests.get(narrowed.size()), source);
            for (var error : analysis.testErrors) {
                if (error.getSource() == source) {
                    doubts.positions.add(error.getPosition());
                }
            }
            for (Use use : uses) {
                if (!use.isSure() && use.site().file().equals(source.getName())) {
                    doubts.positions.add(use.site().start());
                }
            }
            doubts.scan(new TreePath(doubts.test), null);
            narrowed.add(new Source(source.getName(), new String(doubts.text)));
        }
        return narrowed;
    }

    /** An error in the code, such as a missing return type, spreads through a test without one being reported there. */
    @Override
    public Void scan(Tree tree, Void nothing) {
        if (tree instanceof ExpressionTree) {
            TypeMirror type = analysis.trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
            isNeeded |= type == null || type.getKind() == TypeKind.ERROR;
        }
        return super.scan(tree, nothing);
    }

    @Override
    public Void visitCompilationUnit(CompilationUnitTree tree, Void nothing) {
        return scan(tree.getTypeDecls(), nothing);
    }

    /** A local or anonymous class has no name by which the next analysis could learn that it is instantiated. */
    @Override
    public Void visitClass(ClassTree tree, Void nothing) {
        super.visitClass(tree, nothing);
        isNeeded = true;
        return null;
    }

    /** A constructor keeps its body, since it may need its call of another. */
    @Override
    public Void visitMethod(MethodTree tree, Void nothing) {
        if (tree.getBody() == null || tree.getReturnType() == null) {
            return null;
        }
        isNeeded = false;
        scan(tree.getBody(), nothing);
        long start = analysis.trees.getSourcePositions().getStartPosition(test, tree.getBody());
        long end = analysis.trees.getSourcePositions().getEndPosition(test, tree.getBody());
        boolean hasBraces = start >= 0 && end > start && text[(int) start] == '{' && text[(int) end - 1] == '}';
        if (!isNeeded && hasBraces && positions.subSet(start, true, end, true).isEmpty()) {
            for (int index = (int) start + 1; index < end - 1; index++) {
                text[index] = text[index] == '\n' ? '\n' : ' ';
            }
        }
        return null;
    }
}
