package waymark.helper;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** What the names in a class turn out to mean, once the compiler has analysed it. */
final class Names {
    private Names() {}

    /** The classes from outside that the code names, with their lines. A wildcard or a full name hides no import. */
    static void findLibraryClasses(JavacTask task, TaskEvent analysed, ObjIntConsumer<String> found) {
        Trees trees = Trees.instance(task);
        CompilationUnitTree unit = analysed.getCompilationUnit();
        forEachName(trees, analysed, (name, element) -> {
            boolean isWritten = trees.getSourcePositions().getEndPosition(unit, name) > 0;
            if (element instanceof TypeElement type && isWritten && type.getEnclosingElement().getKind() == ElementKind.PACKAGE) {
                String home = type.getEnclosingElement().toString();
                if (!home.equals("java.lang") && !home.equals(task.getElements().getPackageOf(analysed.getTypeElement()).getQualifiedName().toString())) {
                    long position = trees.getSourcePositions().getStartPosition(unit, name);
                    found.accept(type.getQualifiedName().toString(), (int) unit.getLineMap().getLineNumber(position));
                }
            }
        });
    }

    /**
     * A class in a test's own package comes before one that it imports by wildcard. So a student's {@code Assert} or
     * {@code Math} would stand in for the real one, and so would an {@code assertEquals} in a class that it imports from.
     */
    static void findImpostors(JavacTask task, TaskEvent analysed, Map<String, String> studentsClasses, Set<String> expected,
                              List<Compilation.Problem> problems) {
        forEachName(Trees.instance(task), analysed, (name, element) -> {
            boolean isAssertion = element.getKind() == ElementKind.METHOD && element.getSimpleName().toString().matches("assert[A-Z].*|fail");
            if (name instanceof IdentifierTree && (isAssertion ? element.getEnclosingElement() : element) instanceof TypeElement type) {
                String binaryName = task.getElements().getBinaryName(type).toString();
                boolean isImpostor = isAssertion || !expected.contains(binaryName);
                var problem = new Compilation.Problem(studentsClasses.get(binaryName), 0, "the tests need the name " + element.getSimpleName() + " for something else, so choose another");
                if (problem.path() != null && isImpostor && Trees.instance(task).getSourcePositions().getEndPosition(analysed.getCompilationUnit(), name) > 0 && !problems.contains(problem)) {
                    problems.add(problem);
                }
            }
        });
    }

    private static void forEachName(Trees trees, TaskEvent analysed, BiConsumer<Tree, Element> action) {
        TreePath path = trees.getPath(analysed.getTypeElement());
        if (path == null) {
            return;
        }
        new TreePathScanner<Void, Void>() {
            @Override
            public Void visitIdentifier(IdentifierTree tree, Void none) {
                visitName(tree);
                return null;
            }

            @Override
            public Void visitMemberSelect(MemberSelectTree tree, Void none) {
                visitName(tree);
                return super.visitMemberSelect(tree, none);
            }

            private void visitName(Tree name) {
                Element element = trees.getElement(getCurrentPath());
                if (element != null) {
                    action.accept(name, element);
                }
            }
        }.scan(path, null);
    }
}
