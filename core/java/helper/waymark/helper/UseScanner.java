package waymark.helper;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Lists the methods, constructors and fields that the tests of an analysis use. */
final class UseScanner extends TreePathScanner<Void, Void> {
    /** An expression in a test. It is the same in each analysis of that test. */
    record Site(String file, long line, long start, long end) {}

    /** It is not sure where an argument's type is unknown, since the compiler then takes any overload. */
    record Use(Site site, Element element, boolean isSure) {}

    final List<Use> uses = new ArrayList<>();
    final Set<TypeElement> instantiated = new LinkedHashSet<>();
    private final Analysis analysis;

    /** {@code alsoInstantiated} are the types of another analysis, which saw the bodies that are blank in this one. */
    UseScanner(Analysis analysis, Set<TypeElement> alsoInstantiated) {
        this.analysis = analysis;
        alsoInstantiated.stream().map(analysis::namesake).filter(Objects::nonNull).forEach(instantiated::add);
        for (CompilationUnitTree test : analysis.tests) {
            scan(test, null);
        }
        addOverrides();
    }

    @Override
    public Void visitImport(ImportTree tree, Void nothing) {
        return null;
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void nothing) {
        addResolved();
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void nothing) {
        addResolved();
        return super.visitMemberSelect(tree, nothing);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void nothing) {
        if (!addResolved()) {
            addSoleCandidate(tree);
        }
        return super.visitMemberReference(tree, nothing);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void nothing) {
        addResolved();
        return super.visitNewClass(tree, nothing);
    }

    @Override
    public Void visitEnhancedForLoop(EnhancedForLoopTree tree, Void nothing) {
        addImplicitCall(tree.getExpression(), "iterator");
        return super.visitEnhancedForLoop(tree, nothing);
    }

    @Override
    public Void visitTry(TryTree tree, Void nothing) {
        tree.getResources().forEach(resource -> addImplicitCall(resource, "close"));
        return super.visitTry(tree, nothing);
    }

    private TypeMirror typeOf(TreePath parent, Tree child) {
        return analysis.trees.getTypeMirror(new TreePath(parent, child));
    }

    private Site siteOf(TreePath path) {
        CompilationUnitTree unit = path.getCompilationUnit();
        SourcePositions positions = analysis.trees.getSourcePositions();
        long start = positions.getStartPosition(unit, path.getLeaf());
        long end = positions.getEndPosition(unit, path.getLeaf());
        // A chain of calls may run over several lines, and each name is at the end of its expression.
        long name = path.getLeaf() instanceof MemberSelectTree && end > 0 ? end - 1 : start;
        return new Site(unit.getSourceFile().getName(), unit.getLineMap().getLineNumber(name), start, end);
    }

    /** To the compiler, {@code class}, {@code this} and {@code super} are fields too. */
    private static boolean isField(Element element) {
        return element.getKind().isField() && !SourceVersion.isKeyword(element.getSimpleName());
    }

    private boolean addResolved() {
        TreePath path = getCurrentPath();
        Element element = analysis.trees.getElement(path);
        if (element == null || !(element instanceof ExecutableElement || isField(element))) {
            return false;
        }
        List<? extends ExpressionTree> arguments = List.of();
        if (path.getLeaf() instanceof NewClassTree creation) {
            arguments = creation.getArguments();
        } else if (path.getParentPath().getLeaf() instanceof MethodInvocationTree call
                && call.getMethodSelect() == path.getLeaf()) {
            arguments = call.getArguments();
        }
        boolean isSure = arguments.stream()
                .map(argument -> typeOf(path, argument))
                .allMatch(type -> type != null && type.getKind() != TypeKind.ERROR);
        add(new Use(siteOf(path), element, isSure));
        return true;
    }

    /** A reference that is handed to a missing library has no type to fit, but often only one member to mean. */
    private void addSoleCandidate(MemberReferenceTree tree) {
        TypeElement owner = analysis.typeOf(typeOf(getCurrentPath(), tree.getQualifierExpression()));
        if (owner == null) {
            return;
        }
        List<? extends Element> candidates = analysis.elements.getAllMembers(owner).stream()
                .filter(member -> member instanceof ExecutableElement && member.getSimpleName().equals(tree.getName()))
                .toList();
        if (candidates.size() == 1) {
            add(new Use(siteOf(getCurrentPath()), candidates.get(0), false));
        }
    }

    private void addImplicitCall(Tree receiver, String name) {
        ExecutableElement method = analysis.method(typeOf(getCurrentPath(), receiver), name);
        if (method != null) {
            Site site = siteOf(new TreePath(getCurrentPath(), receiver));
            add(new Use(new Site(site.file(), site.line(), site.start(), Long.MAX_VALUE), method, true));
        }
    }

    private void add(Use use) {
        uses.add(use);
        if (use.element().getKind() == ElementKind.CONSTRUCTOR) {
            instantiated.add((TypeElement) use.element().getEnclosingElement());
            var seen = new HashSet<Element>();
            for (Element next = calledBy(use.element()); next != null && seen.add(next); next = calledBy(next)) {
                uses.add(new Use(use.site(), next, use.isSure()));
            }
        }
    }

    /** The constructor that another one calls, where students have no say in that. Null otherwise. */
    private Element calledBy(Element constructor) {
        TreePath included = analysis.includedConstructors.get(constructor);
        if (included != null) {
            var body = ((MethodTree) included.getLeaf()).getBody();
            if (body != null && !body.getStatements().isEmpty()
                    && body.getStatements().get(0) instanceof ExpressionStatementTree first
                    && first.getExpression() instanceof MethodInvocationTree call) {
                Element called = analysis.trees.getElement(new TreePath(included, call.getMethodSelect()));
                return called != null && called.getKind() == ElementKind.CONSTRUCTOR ? called : null;
            }
            return null;
        }
        TypeElement parent = analysis.typeOf(((TypeElement) constructor.getEnclosingElement()).getSuperclass());
        if (parent == null || analysis.elements.getOrigin(constructor) != Elements.Origin.MANDATED) {
            return null;
        }
        return ElementFilter.constructorsIn(parent.getEnclosedElements()).stream()
                .filter(each -> each.getParameters().isEmpty())
                .findFirst()
                .orElse(null);
    }

    /** For each method that is used, what it comes to in each type that is instantiated. */
    private void addOverrides() {
        var overrides = new HashMap<Element, Set<Element>>();
        for (Use use : uses) {
            if (use.element().getKind() == ElementKind.METHOD) {
                overrides.putIfAbsent(use.element(), new LinkedHashSet<>());
            }
        }
        for (TypeElement type : instantiated) {
            Set<TypeElement> ancestry = analysis.ancestry(type.asType());
            if (ancestry.stream().noneMatch(analysis.declared::containsKey)) {
                continue;
            }
            Map<Name, List<ExecutableElement>> methods = methodsByName(ancestry);
            overrides.forEach((called, found) -> methods.getOrDefault(called.getSimpleName(), List.of()).stream()
                    .filter(each -> each == called || analysis.elements.overrides(each, (ExecutableElement) called, type))
                    .findFirst()
                    .filter(each -> each != called && ancestry.contains(called.getEnclosingElement()))
                    .ifPresent(found::add));
        }
        for (Use use : List.copyOf(uses)) {
            for (Element override : overrides.getOrDefault(use.element(), Set.of())) {
                uses.add(new Use(use.site(), override, use.isSure()));
            }
        }
    }

    private static Map<Name, List<ExecutableElement>> methodsByName(Set<TypeElement> types) {
        var methods = new HashMap<Name, List<ExecutableElement>>();
        for (TypeElement type : types) {
            for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
                methods.computeIfAbsent(method.getSimpleName(), name -> new ArrayList<>()).add(method);
            }
        }
        return methods;
    }
}
