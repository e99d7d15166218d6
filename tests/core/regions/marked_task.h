#pragma once

#include "core/regions/regions.h"

#include <QStringList>

#include <ranges>

namespace waymark::test {

/// A Java task from files such as "template/A.java". Guillemets, which mark the read-only text, are taken out.
inline Task markedTask(RegionsMode mode, const QMap<QString, QString>& files) {
    Task task{.language = "java", .regionsMode = mode};
    for (const auto& [location, text] : files.asKeyValueRange()) {
        for (const FileType type : allFileTypes) {
            if (location.section('/', 0, 0) == fileTypeName(type)) {
                task.files.append({type, location.section('/', 1), QString(text).remove(u'«').remove(u'»').toUtf8()});
            }
        }
    }
    return task;
}

/// The text with guillemets around what is read-only.
inline QString marked(const TemplateRegions& file) {
    QString text = file.text;
    for (const TextRange& range : file.readOnly | std::views::reverse) {
        text.insert(range.end, u'»').insert(range.start, u'«');
    }
    return text;
}

/// A line for each: "test/ATest.java:3: MESSAGE".
inline QString problemLines(const Regions& regions) {
    QStringList lines;
    for (const Problem& problem : regions.problems) {
        lines << QString("%1:%2: %3").arg(problem.location, QString::number(problem.line), problem.message);
    }
    return lines.join('\n');
}

/// Much of Java's syntax, with every kind of mark.
inline const QString depotTemplate = QString::fromUtf8(R"(package yard;

import de.hsrm.sls.subato.ext.*;
import java.util.*;

/** Crates come and go. */
@ProtectedType(enableBody = true)
public class Depot<C extends Comparable<C>> {
    @ProtectedField
    static final int BAYS = 4, DOCKS = 1 + +1;

    private int spare;

    @ProtectedMethod(enableBody = true)
    public Depot(List<List<C>> crates) {
        /* one */
    }

    @ProtectedMethod(enableBody = true)
    public int load(C crate) {
        /* two */
    }

    /** Given. */
    @ProtectedMethod
    public int load(C crate, int... bays) {
        return bays.length >> 1; // half
    }

    @ProtectedMethod
    String sign() {
        return """
            Depot
              {open}
            """ + "a  b";
    }

    @ProtectedType
    enum Shift {
        EARLY, LATE;

        static { System.gc(); }

        int hours() { return 8; }

        @ProtectedMethod(enableBody = true)
        int pay() { /* three */ }
    }

    @ProtectedRecord(enableComponents = true)
    record Slip(/* four */) implements Cloneable { }

    @ProtectedMethod(enableBody = true)
    void close() {
        /* five */
    }
}
)");

} // namespace waymark::test
