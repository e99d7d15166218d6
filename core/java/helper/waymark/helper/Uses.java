package waymark.helper;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import waymark.helper.Analysis.Place;
import waymark.helper.UseScanner.Site;
import waymark.helper.UseScanner.Use;

/**
 * The request {@code uses}: what a task's tests use of its templates.
 *
 * <p>It takes the templates, the solution, the included sources, the tests and the jars. The answer is a row of facts,
 * each with a kind, a test's name and line, a text, and the index and line of a template or -1 and 0.
 */
final class Uses {
    private static final Place NOWHERE = new Place(-1, 0);
    private static final Pattern REFLECTION = Pattern.compile("java\\.lang\\.(Class\\.(forName|newInstance"
            + "|get(Declared)?(Method|Field|Constructor)s?|getRecordComponents)|invoke\\.MethodHandles\\.Lookup\\.find.*)");

    private final Fields answer;
    private final Analysis template;
    private final Map<String, Place> placesBySignature = new HashMap<>();

    private Uses(Fields answer, Analysis template) {
        this.answer = answer;
        this.template = template;
    }

    static void answer(Fields request, Fields answer, Javac javac) throws IOException {
        Map<String, byte[]> templates = request.files();
        Map<String, byte[]> solution = request.files();
        List<Source> includes = Source.of(request.files());
        List<Source> tests = Source.of(request.files());
        JavaFileManager files = javac.files(request.files().values());

        var uses = new Uses(answer, new Analysis(javac, files, Source.of(templates), includes, tests));
        var scanner = new UseScanner(uses.template, Set.of());
        List<Use> found = scanner.uses;
        if (solution.isEmpty() || (uses.template.testErrors.isEmpty() && found.stream().allMatch(Use::isSure))) {
            found.forEach(uses::addTemplateUse);
            uses.addErrors(uses.template);
            return;
        }
        var solved = new LinkedHashMap<>(solution);
        templates.forEach(solved::putIfAbsent);
        List<Source> doubtful = Doubts.narrow(tests, uses.template, found);
        uses.addWithSolution(scanner, new Analysis(javac, files, Source.of(solved), includes, doubtful));
    }

    private void addFact(String kind, String test, long line, String text, Place place) {
        answer.add(kind).add(test).add(line).add(text).add(place.file()).add(place.line());
    }

    private static Set<Site> sureSites(List<Use> uses) {
        return uses.stream().filter(Use::isSure).map(Use::site).collect(Collectors.toSet());
    }

    /** The solution speaks only where the template leaves a doubt. */
    private void addWithSolution(UseScanner first, Analysis solution) {
        template.declared.forEach((element, place) -> {
            placesBySignature.put(template.signature(element), place);
            if (element instanceof TypeElement) {
                for (Element member : element.getEnclosedElements()) {
                    placesBySignature.putIfAbsent(template.signature(member), template.declared.getOrDefault(member, place));
                }
            }
        });
        List<Use> inTemplate = first.uses;
        List<Use> inSolution = new UseScanner(solution, first.instantiated).uses;
        Set<Site> settled = sureSites(inTemplate);
        Set<Site> solved = sureSites(inSolution);
        for (Use use : inTemplate) {
            if (use.isSure() || !solved.contains(use.site())) {
                addTemplateUse(use);
            }
        }
        for (Use use : inSolution) {
            if (!settled.contains(use.site())) {
                addSolutionUse(use, solution);
            }
        }
        addErrors(solution);
    }

    private void addTemplateUse(Use use) {
        Element owner = use.element().getEnclosingElement();
        // An implicit member counts for its type.
        Place place = template.declared.getOrDefault(use.element(), template.declared.get(owner));
        if (place != null) {
            addFact("use", use.site().file(), use.site().line(), "", place);
        } else if (REFLECTION.matcher(owner + "." + use.element().getSimpleName()).matches()) {
            addFact("reflection", use.site().file(), use.site().line(), use.element().getSimpleName().toString(), NOWHERE);
        }
    }

    private void addSolutionUse(Use use, Analysis solution) {
        Element owner = use.element().getEnclosingElement();
        if (!solution.declared.containsKey(owner)) {
            return;
        }
        String signature = solution.signature(use.element());
        Place place = placesBySignature.get(signature);
        if (place != null) {
            addFact("use", use.site().file(), use.site().line(), "", place);
        } else {
            boolean isImplicit = !solution.declared.containsKey(use.element());
            Place type = isImplicit ? placesBySignature.getOrDefault(solution.signature(owner), NOWHERE) : NOWHERE;
            addFact("lacking", use.site().file(), use.site().line(), signature, type);
        }
    }

    private void addErrors(Analysis analysis) {
        var lackLibrary = new HashSet<JavaFileObject>();
        for (Diagnostic<? extends JavaFileObject> error : analysis.testErrors) {
            if (isMissingPackage(error)) {
                lackLibrary.add(error.getSource());
            }
        }
        for (Diagnostic<? extends JavaFileObject> error : analysis.testErrors) {
            String message = error.getMessage(Locale.ROOT).lines().limit(3).map(String::strip)
                    .collect(Collectors.joining("; ")).replaceAll("\\s+", " ");
            String test = error.getSource().getName();
            boolean isUnresolved = error.getCode().matches("compiler\\.err\\.cant\\.(resolve|apply).*");
            if (isMissingPackage(error)) {
                addFact("package", test, error.getLineNumber(), message.split(" ")[1], NOWHERE);
            } else if (!lackLibrary.contains(error.getSource())) {
                addFact(isUnresolved ? "unresolved" : "error", test, error.getLineNumber(), message, NOWHERE);
            } else if (isUnresolved && !SourceVersion.isIdentifier(textOf(error))) {
                // A bare name, and most other errors, would only echo the missing library.
                addFact("unresolved", test, error.getLineNumber(), message, NOWHERE);
            }
        }
    }

    private static boolean isMissingPackage(Diagnostic<?> error) {
        return error.getCode().equals("compiler.err.doesnt.exist");
    }

    private static String textOf(Diagnostic<? extends JavaFileObject> error) {
        String text = ((Source) error.getSource()).getCharContent(true);
        int start = (int) error.getStartPosition();
        return start < 0 ? "" : text.substring(start, Math.max(start, (int) error.getEndPosition()));
    }
}
