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
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;

/** What the names in a class turn out to mean, once the compiler has analysed it. */
final class Names {
    private static final Pattern ASSERTION = Pattern.compile("assert[A-Z].*|fail");

    private Names() {}

    /** The classes from outside that the code names, with their lines. A wildcard or a full name hides no import. */
    static void findLibraryClasses(JavacTask task, TaskEvent analysed, ObjIntConsumer<String> found) {
        Trees trees = Trees.instance(task);
        CompilationUnitTree unit = analysed.getCompilationUnit();
        Element ownPackage = analysed.getTypeElement().getEnclosingElement();
        forEachName(trees, analysed, (name, element) -> {
            if (element instanceof TypeElement type && type.getEnclosingElement() instanceof PackageElement home
                    && !home.equals(ownPackage) && !home.getQualifiedName().contentEquals("java.lang")) {
                long position = trees.getSourcePositions().getStartPosition(unit, name);
                found.accept(type.getQualifiedName().toString(), (int) unit.getLineMap().getLineNumber(position));
            }
        });
    }

    /**
     * A class in a test's own package comes before one that it imports by wildcard. So a student's {@code Assert} or
     * {@code Math} would stand in for the real one, and so would an {@code assertEquals} in a class that it imports
     * from.
     */
    static void findImpostors(JavacTask task, TaskEvent analysed, Map<String, String> studentsClasses,
                              Set<String> expected, List<Compilation.Problem> problems) {
        forEachName(Trees.instance(task), analysed, (name, element) -> {
            String word = element.getSimpleName().toString();
            boolean isAssertion = element.getKind() == ElementKind.METHOD && ASSERTION.matcher(word).matches();
            Element owner = isAssertion ? element.getEnclosingElement() : element;
            if (name instanceof IdentifierTree && owner instanceof TypeElement type) {
                String binaryName = task.getElements().getBinaryName(type).toString();
                String message = "the tests need the name " + word + " for something else, so choose another";
                var problem = new Compilation.Problem(studentsClasses.get(binaryName), 0, message);
                boolean isImpostor = problem.path() != null && (isAssertion || !expected.contains(binaryName));
                if (isImpostor && !problems.contains(problem)) {
                    problems.add(problem);
                }
            }
        });
    }

    /** Those that are written in the source, as opposed to the type that the compiler puts for {@code var}. */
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
                if (element != null && trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), name) > 0) {
                    action.accept(name, element);
                }
            }
        }.scan(path, null);
    }
}
