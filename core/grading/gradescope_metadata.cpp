#include "core/grading/gradescope_metadata.h"

#include "core/task/files.h"

#include <QScopeGuard>

#include <yaml.h>

namespace waymark {
namespace {

constexpr qsizetype maxYamlDepth = 100;

/// Follows a parser's events. The file also holds every result of every upload, so it is never built up in memory.
class SubmitterCollector {
public:
    void open(bool isMapping) {
        if (isMapping && m_levels.size() == 3 && isInSubmitters()) {
            m_submitters[m_levels[0].key].emplaceBack();
        }
        m_levels.append(Level{.isMapping = isMapping});
    }

    void close() {
        m_levels.removeLast();
        endNode();
    }

    void scalar(const QString& text) {
        if (m_levels.isEmpty()) {
            return;
        }
        Level& level = m_levels.last();
        if (level.isMapping && !level.hasKey) {
            level.key = text.startsWith(':') ? text.mid(1) : text;
        } else if (level.isMapping && m_levels.size() == 4 && isInSubmitters()) {
            Student& student = m_submitters[m_levels[0].key].last();
            if (level.key == "name") {
                student.name = text.normalized(QString::NormalizationForm_C);
            } else if (level.key == "sid") {
                student.id = text;
            } else if (level.key == "email") {
                student.email = text;
            }
        }
        endNode();
    }

    [[nodiscard]] qsizetype depth() const { return m_levels.size(); }
    [[nodiscard]] QMap<QString, QList<Student>> submitters() const { return m_submitters; }

private:
    struct Level {
        bool isMapping = false;
        bool hasKey = false;
        QString key;
    };

    [[nodiscard]] bool isInSubmitters() const { return m_levels[1].key == "submitters"; }

    void endNode() {
        if (!m_levels.isEmpty()) {
            m_levels.last().hasKey = !m_levels.last().hasKey;
        }
    }

    QList<Level> m_levels;
    QMap<QString, QList<Student>> m_submitters;
};

/// Ruby writes a string that it takes for bytes in base 64.
QString scalarText(const yaml_event_t& event) {
    const auto& scalar = event.data.scalar;
    const QByteArray bytes(reinterpret_cast<const char*>(scalar.value), static_cast<qsizetype>(scalar.length));
    const bool isBinary = QByteArrayView(reinterpret_cast<const char*>(scalar.tag)).endsWith("binary");
    return QString::fromUtf8(isBinary ? QByteArray::fromBase64(bytes) : bytes);
}

} // namespace

QMap<QString, QList<Student>> readSubmitters(const QByteArray& yaml, const QString& fileName) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    const auto deleteParser = qScopeGuard([&] { yaml_parser_delete(&parser); });
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(yaml.constData()), yaml.size());

    SubmitterCollector collector;
    while (collector.depth() <= maxYamlDepth) {
        yaml_event_t event;
        if (yaml_parser_parse(&parser, &event) == 0) {
            failAt(fileName + QString(" line %1").arg(parser.problem_mark.line + 1), QString(parser.problem) + '.');
        }
        const auto deleteEvent = qScopeGuard([&] { yaml_event_delete(&event); });
        switch (event.type) {
        case YAML_MAPPING_START_EVENT:
        case YAML_SEQUENCE_START_EVENT: collector.open(event.type == YAML_MAPPING_START_EVENT); break;
        case YAML_MAPPING_END_EVENT:
        case YAML_SEQUENCE_END_EVENT: collector.close(); break;
        case YAML_SCALAR_EVENT: collector.scalar(scalarText(event)); break;
        case YAML_ALIAS_EVENT: collector.scalar({}); break;
        case YAML_STREAM_END_EVENT: return collector.submitters();
        default: break;
        }
    }
    failAt(fileName, "it is nested too deeply.");
}

} // namespace waymark
