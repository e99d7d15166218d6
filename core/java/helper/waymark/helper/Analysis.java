package waymark.helper;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.Diagnostic;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;

/** A task's tests, with their names resolved against one version of the code: the template's or the solution's. */
final class Analysis {
    /** A line in the skeleton of the code's file with that index. */
    record Place(int file, long line) {}

    /** Errors are expected, and nothing is needed of the passes after names are resolved. */
    private static final List<String> OPTIONS = List.of(
            "-XDshould-stop.ifError=ATTR", "-XDshould-stop.ifNoError=ATTR", "-Xmaxerrs", "1000000");

    final Trees trees;
    final Elements elements;
    final Types types;
    final List<CompilationUnitTree> tests = new ArrayList<>();
    final List<Diagnostic<? extends JavaFileObject>> testErrors = new ArrayList<>();
    /** The types and members that are written out in the code. */
    final Map<Element, Place> declared = new HashMap<>();
    /** The constructors of the included files, which unlike the code's have their bodies. */
    final Map<Element, TreePath> includedConstructors = new HashMap<>();

    Analysis(Javac javac, JavaFileManager files, List<Source> code, List<Source> includes, List<Source> testSources)
            throws IOException {
        List<Source> sources = Stream.of(code, includes, testSources).flatMap(List::stream).toList();
        JavacTask task = javac.task(files, sources, OPTIONS, diagnostic -> {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR && testSources.contains(diagnostic.getSource())) {
                testErrors.add(diagnostic);
            }
        });
        trees = Trees.instance(task);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        elements = task.getElements();
        types = task.getTypes();
        int index = 0;
        for (CompilationUnitTree unit : units) {
            if (index < code.size() + includes.size()) {
                noteDeclarations(new TreePath(unit), unit.getTypeDecls(), index < code.size() ? index : -1);
            } else {
                tests.add(unit);
            }
            index++;
        }
    }

    private void noteDeclarations(TreePath parent, List<? extends Tree> members, int file) {
        for (Tree member : members) {
            var path = new TreePath(parent, member);
            Element element = trees.getElement(path);
            if (element == null) {
                continue;
            }
            if (file >= 0 && isWritten(path)) {
                declared.put(element, new Place(file, lineOf(path)));
            } else if (file < 0 && member instanceof MethodTree && element.getKind() == ElementKind.CONSTRUCTOR) {
                includedConstructors.put(element, path);
            }
            if (member instanceof ClassTree type) {
                noteDeclarations(path, type.getMembers(), file);
            }
        }
    }

    /** The compiler adds trees of its own, such as default constructors, which end nowhere. */
    private boolean isWritten(TreePath path) {
        return trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), path.getLeaf()) >= 0;
    }

    long lineOf(TreePath path) {
        CompilationUnitTree unit = path.getCompilationUnit();
        return unit.getLineMap().getLineNumber(trees.getSourcePositions().getStartPosition(unit, path.getLeaf()));
    }

    /** The type, then its superclasses, then all of their interfaces. */
    Set<TypeElement> ancestry(TypeMirror start) {
        var found = new LinkedHashSet<TypeElement>();
        TypeMirror next = start;
        while (typeOf(next) != null && found.add(typeOf(next))) {
            next = typeOf(next).getSuperclass();
        }
        var queue = new ArrayList<>(found);
        for (int index = 0; index < queue.size(); index++) {
            for (TypeMirror each : queue.get(index).getInterfaces()) {
                if (typeOf(each) != null && found.add(typeOf(each))) {
                    queue.add(typeOf(each));
                }
            }
        }
        return found;
    }

    /** Null for anything but a class or an interface that is known, or a variable that stands for one. */
    TypeElement typeOf(TypeMirror type) {
        boolean isKnown = type != null && (type.getKind() == TypeKind.DECLARED || type.getKind() == TypeKind.TYPEVAR);
        return isKnown && types.asElement(types.erasure(type)) instanceof TypeElement element ? element : null;
    }

    /** The task's type with the name of one in another analysis, or null. */
    TypeElement namesake(TypeElement other) {
        if (other.getNestingKind() == NestingKind.LOCAL || other.getNestingKind() == NestingKind.ANONYMOUS) {
            return null;
        }
        return elements.getTypeElement(elements.getModuleElement(""), other.getQualifiedName().toString());
    }

    /** The nearest method without parameters of that name, or null. */
    ExecutableElement method(TypeMirror owner, String name) {
        for (TypeElement type : ancestry(owner)) {
            for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
                if (method.getSimpleName().contentEquals(name) && method.getParameters().isEmpty()) {
                    return method;
                }
            }
        }
        return null;
    }

    /** What names an element in the template and the solution alike: {@code shop.Till.add(List, int)}. */
    String signature(Element element) {
        if (element instanceof TypeElement type) {
            return type.getQualifiedName().toString();
        }
        Element owner = element.getEnclosingElement();
        boolean isConstructor = element.getKind() == ElementKind.CONSTRUCTOR;
        String name = isConstructor ? "new " + signature(owner) : signature(owner) + "." + element.getSimpleName();
        if (!(element instanceof ExecutableElement method)) {
            return name;
        }
        // Without packages, since a type that the template lacks has none.
        return method.getParameters().stream()
                .map(parameter -> types.erasure(parameter.asType()).toString().replace("...", "[]"))
                .map(type -> type.substring(type.lastIndexOf('.') + 1))
                .collect(Collectors.joining(", ", name + "(", ")"));
    }
}
