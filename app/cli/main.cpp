#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/error.h"
#include "core/python/runner/interpreter.h"

#include <QCoreApplication>

#include <CLI/CLI.hpp>

namespace waymark::cli {
namespace {

/// The grammar of the command line. Parsing runs the command that was asked for.
class CommandLine {
public:
    CommandLine() {
        m_app.set_version_flag("--version", "waymark " WAYMARK_VERSION);
        m_app.require_subcommand(0, 1);
        m_app.footer("Exit status: 0 for success or a pass, 1 for a negative answer, 2 if the work could not be done.");
        addRunOptions(&m_app);
        addNew();
        addExecute();
        addCompile();
        addCheck();
        addGrade();
        addRegions();
        addValidate();
        addExport();
        addImport();
        addGradescope();
        addPython();
        addLink();
        addDoctor();
        addRunCode();
    }

    ExitStatus run(int argc, char** argv) {
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            m_app.exit(request);
            return ExitStatus::Success;
        } catch (const CLI::ParseError& error) {
            const auto chosen = m_app.get_subcommands();
            throw Error(std::string(error.what()) + "\nSee `waymark " +
                        (chosen.empty() ? "" : chosen.front()->get_name() + ' ') + "--help`.");
        }
        if (m_app.get_subcommands().empty()) {
            std::cerr << m_app.help();
        }
        return m_status;
    }

private:
    static CLI::Option* add(CLI::App* command, const std::string& name, QString& target, const std::string& help) {
        const auto store = [&target](const std::string& text) { target = QString::fromStdString(text); };
        return command->add_option_function<std::string>(name, store, help)->type_name(name[0] == '-' ? "TEXT" : "");
    }

    static CLI::Option* add(CLI::App* command, const std::string& name, QStringList& target, const std::string& help) {
        const auto store = [&target](const std::vector<std::string>& texts) {
            std::ranges::transform(texts, std::back_inserter(target), &QString::fromStdString);
        };
        return command->add_option_function<std::vector<std::string>>(name, store, help)->type_name("");
    }

    static void addTimeout(CLI::App* command, std::optional<double>& target) {
        const auto store = [&target](double seconds) {
            if (!(seconds > 0 && seconds <= 1e6)) {
                throw CLI::ValidationError("--timeout", "the seconds must be above 0 and at most a million");
            }
            target = seconds;
        };
        command->add_option_function<double>("--timeout", store, "Stop a program after so many seconds (60)")
            ->type_name("S");
    }

    void addRunOptions(CLI::App* command) {
        add(command, "--python", m_runOptions.interpreter, "The interpreter (WAYMARK_PYTHON, or python3 on PATH)")
            ->type_name("PATH");
        command->add_flag_callback(
            "--no-sandbox", [this] { m_runOptions.sandbox.isEnabled = false; }, "Run code with all of your own rights");
    }

    CLI::App* addCommand(const std::string& name, const std::string& help, const std::function<ExitStatus()>& action) {
        CLI::App* command = m_app.add_subcommand(name, help)->group("Commands");
        command->callback([this, action] { m_status = action(); });
        addRunOptions(command);
        return command;
    }

    void addNew() {
        auto* command = addCommand("new", "Start a task", [this] { return newCommand(m_new); });
        add(command, "DIR", m_new.folder, "The task's folder")->required();
        auto* language =
            add(command, "--lang", m_new.language, "The language (python)")->check(CLI::IsMember({"python", "java"}));
        add(command, "--name", m_new.name, "The title that students see (the folder's name)");
        auto* solution = add(command, "--solution", m_new.solutionFiles, "Start from these files")->type_name("FILE");
        solution->excludes(language);
        add(command, "--test", m_new.testFiles, "The tests of that solution")->type_name("FILE")->needs(solution);
    }

    void addExecute() {
        auto* command = addCommand("execute", "Trace Python scripts or notebooks",
                                   [this] { return executeCommand(m_execute, m_runOptions); });
        add(command, "PROGRAM", m_execute.programs, "The scripts or notebooks")
            ->required()
            ->check(CLI::Validator(CLI::ExistingFile).description(""));
        add(command, "-d,--dest", m_execute.destination, "Save footprints in this file or folder")->type_name("DEST");
        command->add_flag("-p,--parallel", m_execute.parallel, "Run on all cores");
        addTimeout(command, m_execute.timeoutSeconds);
        command->add_flag("--json", m_execute.json, "Print JSON");
    }

    void addCompile() {
        auto* command = addCommand("compile", "Turn a PyBryt script, notebook or .pkl into reference JSON",
                                   [this] { return compileCommand(m_compile, m_runOptions); });
        add(command, "SOURCE", m_compile.source, "The script, notebook or .pkl")->required();
        add(command, "-d,--dest", m_compile.destination, "The file or folder to write to (NAME.json)")
            ->type_name("DEST");
        add(command, "-n,--name", m_compile.name, "The reference's name (the script's)")->type_name("NAME");
        command->add_flag("--json", m_compile.json, "Print a list of the references, and write no file")
            ->excludes("--dest");
    }

    void addCheck() {
        auto* command = addCommand("check", "Evaluate a reference on a program or a footprint",
                                   [this] { return checkCommand(m_check, m_runOptions); });
        add(command, "REFERENCE", m_check.reference, "Reference JSON, or a PyBryt script, notebook or .pkl")
            ->required();
        add(command, "RUN", m_check.run, "A script, a notebook or a saved footprint")->required();
        const auto setType = [this](const std::string& type) { m_check.json = type == "json"; };
        auto* type = command->add_option_function<std::string>("-t,--type", setType, "The form of the result (report)");
        type->check(CLI::IsMember({"report", "json"}));
        command->add_flag("--json", m_check.json, "The same as -t json")->excludes(type);
        add(command, "-d,--dest", m_check.destination, "Write the result to this file")->type_name("DEST");
        add(command, "--group", m_check.group, "Count only the annotations of this group");
        addTimeout(command, m_check.timeoutSeconds);
    }

    void addGrade() {
        auto* command = addCommand("grade", "Run a task's tests and references on submissions",
                                   [this] { return gradeCommand(m_grade, m_runOptions); });
        add(command, "TASK", m_grade.task, "The task's folder")->required();
        auto* submissions =
            add(command, "SUBMISSION", m_grade.submissions, "Files, folders or zips, one for each student")
                ->check(CLI::Validator(CLI::ExistingPath).description(""));
        auto* download = add(command, "--class", m_grade.download,
                             "A folder or zip of many: plain, or from Moodle, Canvas or Gradescope");
        download->type_name("DOWNLOAD")->excludes(submissions);
        command->add_flag("--rerun", m_grade.rerun, "Run the whole class again, whatever is cached")->needs(download);

        const auto addFile = [&](const std::string& name, QString& target, const std::string& help) {
            return add(command, name, target, help)->type_name("FILE")->group("Grade files");
        };
        addFile("--csv", m_grade.csv, "Write a table of the grades");
        auto* canvas = addFile("--canvas", m_grade.canvas, "Write a file for Canvas's gradebook import");
        addFile("--canvas-gradebook", m_grade.canvasGradebook, "The gradebook as Canvas exported it")->needs(canvas);
        addFile("--canvas-assignment", m_grade.canvasAssignment, "The assignment's title or number (the task's name)")
            ->type_name("NAME")
            ->needs(canvas);
        auto* moodle = addFile("--moodle", m_grade.moodle, "Write the filled-in grading worksheet");
        moodle->needs(
            addFile("--moodle-worksheet", m_grade.moodleWorksheet, "The worksheet as Moodle gave it")->needs(moodle));
        addFile("--junit", m_grade.junit, "Write JUnit XML");
        addFile("--feedback", m_grade.feedback, "Write an HTML page for each student")->type_name("DIR");
        command->add_flag("--json", m_grade.json, "Print JSON");
    }

    void addValidate() {
        auto* command = addCommand("validate", "Check a task before release",
                                   [this] { return validateCommand(m_validate, m_runOptions); });
        add(command, "TASK", m_validate.task, "The task's folder")->required();
        command->add_flag("--json", m_validate.json, "Print JSON");
    }

    void addRegions() {
        auto* command = addCommand("regions", "List the protected regions of a Java task's templates",
                                   [this] { return regionsCommand(m_regions, m_runOptions.sandbox); });
        add(command, "TASK", m_regions.task, "The task's folder")->required();
        command->add_flag("--json", m_regions.json, "Print JSON");
    }

    void addExport() {
        auto* command = addCommand("export", "Validate a task, and write it as a package",
                                   [this] { return exportCommand(m_export, m_runOptions); });
        add(command, "TASK", m_export.task, "The task's folder")->required();
        std::map<std::string, PackageFormat> formats;
        for (const PackageFormat format : allPackageFormats) {
            formats.emplace(packageFormatName(format).toStdString(), format);
        }
        const auto setFormat = [this, formats](const std::string& name) { m_export.package.format = formats.at(name); };
        command->add_option_function<std::string>("--format", setFormat, "The kind of package")
            ->required()
            ->check(CLI::IsMember(formats));
        add(command, "-o,--output", m_export.output, "The zip to write")->type_name("FILE")->required();
        const auto setVersion = [this](const std::string& version) {
            m_export.package.proformaVersion = version == "2.0" ? ProformaVersion::V20 : ProformaVersion::V21;
        };
        command->add_option_function<std::string>("--proforma-version", setVersion, "For proforma (2.1)")
            ->check(CLI::IsMember({"2.0", "2.1"}));
        command->add_flag("--write-regions", m_export.package.writeRegions,
                          "For stef: write detected regions into the templates");
        command->add_flag("--no-validate", m_export.skipsValidation, "Export without running the task");
        command->add_flag("--json", m_export.json, "Print JSON");
    }

    void addImport() {
        auto* command = addCommand("import", "Make a task of a STEF or ProFormA package",
                                   [this] { return importCommand(m_import); });
        add(command, "PACKAGE", m_import.package, "A zip, or a ProFormA task.xml")->required();
        add(command, "DIR", m_import.folder, "A new or empty folder")->required();
        command->add_flag("--json", m_import.json, "Print JSON");
    }

    void addGradescope() {
        auto* command = addCommand("gradescope", "Grade one submission inside an exported autograder",
                                   [this] { return gradescopeCommand(m_gradescope, m_runOptions); });
        command->group(""); // It is for run_autograder, and stays out of the help.
        add(command, "TASK", m_gradescope.task, "The task's folder")->required();
        add(command, "SUBMISSION", m_gradescope.submission, "The student's folder")->required();
        add(command, "-o,--output", m_gradescope.output, "The results.json to write")->type_name("FILE")->required();
    }

    void addPython() {
        auto* command =
            addCommand("python", "Run Python, unsandboxed, with the pybryt package importable", [this]() -> ExitStatus {
                QStringList arguments;
                for (const std::string& argument : m_app.get_subcommand("python")->remaining()) {
                    arguments << QString::fromStdString(argument);
                }
                becomePython(m_runOptions, arguments);
            });
        command->prefix_command()->footer("All further arguments go to Python: waymark python [SCRIPT [ARGUMENT...]]");
    }

    void addLink() {
        auto* command =
            addCommand("link", "Let a Python or Jupyter kernel of your own import pybryt", [this]() -> ExitStatus {
                becomePython(m_runOptions, {"-P", "-m", "waymark_runtime.link", m_unlinks ? "remove" : "add"});
            });
        command->add_flag("--remove", m_unlinks, "Undo that");
    }

    void addDoctor() {
        auto* command = addCommand("doctor", "Say what was found on this machine, and how to mend what is missing",
                                   [this] { return doctorCommand(m_doctorJson, m_runOptions); });
        command->add_flag("--json", m_doctorJson, "Print JSON");
    }

    void addRunCode() {
        const auto action = [this] { return runCodeCommand(std::chrono::seconds(m_codeSeconds), m_runOptions); };
        auto* command = addCommand("run-code", "Serve the pybryt package's custom comparisons", action)->group("");
        command->add_option("--seconds", m_codeSeconds)->required();
    }

    CLI::App m_app{"Waymark checks how a student's program reaches its answer.", "waymark"};
    ExitStatus m_status = ExitStatus::Failure;
    RunOptions m_runOptions;
    NewOptions m_new;
    ExecuteOptions m_execute;
    CompileOptions m_compile;
    CheckOptions m_check;
    GradeOptions m_grade;
    ValidateOptions m_validate;
    RegionsOptions m_regions;
    ExportOptions m_export;
    ImportOptions m_import;
    GradescopeOptions m_gradescope;
    bool m_unlinks = false;
    bool m_doctorJson = false;
    int m_codeSeconds = 0;
};

} // namespace
} // namespace waymark::cli

int main(int argc, char** argv) {
    using namespace waymark::cli;
    int qtArgumentCount = 1; // Qt would take some arguments for its own.
    const QCoreApplication application(qtArgumentCount, argv);
    QCoreApplication::setApplicationName(QStringLiteral("waymark"));
    try {
        return static_cast<int>(CommandLine().run(argc, argv));
    } catch (const std::exception& error) {
        Console::err().progress({});
        const bool isOutOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        Console::err().line({{"waymark: ", Tone::Bad}, isOutOfMemory ? "there is not enough memory." : error.what()});
        return static_cast<int>(ExitStatus::Failure);
    }
}
