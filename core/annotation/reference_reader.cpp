#include "core/annotation/reference_fields.h"
#include "core/annotation/reference_json.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <cstring>
#include <deque>
#include <fstream>
#include <sstream>

namespace waymark {

namespace {

/// A place in a reference file, as a chain up to its root. It is spelled out only for an error.
struct JsonPlace {
    const JsonPlace* parent = nullptr;
    std::string_view key; ///< At the root, the file's name. Empty for an element of a list.
    std::size_t index = 0;

    [[noreturn]] void fail(const std::string& cause) const {
        constexpr std::size_t longestPath = 120;
        std::string path;
        const JsonPlace* at = this;
        for (; at->parent != nullptr; at = at->parent) {
            path.insert(0, at->key.empty() ? "[" + std::to_string(at->index) + "]" : "." + std::string(at->key));
        }
        if (path.size() > longestPath) {
            path.replace(longestPath / 2, path.size() - longestPath, "…");
        }
        throw Error(std::string(at->key) + ": " + (path.empty() ? "" : path.substr(1) + ": ") + cause);
    }
};

std::string listOfWords(const std::vector<std::string_view>& words) {
    std::string text;
    for (const std::string_view word : words) {
        text.append(text.empty() ? "" : ", ").append(word);
    }
    return text;
}

/// Reads the fields of one JSON object, and refuses any that nobody asked for.
class FieldReader {
public:
    using Json = nlohmann::json;

    /// `depth` counts the annotations around the object.
    FieldReader(const Json& object, const JsonPlace& place, std::size_t depth)
        : m_object(object), m_place(place), m_depth(depth) {
        if (!object.is_object()) {
            place.fail("expected an object in braces");
        }
    }

    template <typename Subject>
    void readAll(Subject& subject) {
        reference_fields::list(*this, subject);
        for (const auto& item : m_object.items()) {
            if (std::ranges::find(m_knownKeys, item.key()) == m_knownKeys.end()) {
                m_place.fail("unknown key \"" + item.key() +
                             "\". It is misspelt, or needs a newer Waymark. Known here: " + listOfWords(m_knownKeys));
            }
        }
    }

    template <typename Member>
    bool operator()(const char* key, Member& member, const Member& /*byDefault*/ = {}) {
        m_knownKeys.emplace_back(key);
        const auto found = m_object.find(key);
        if (found == m_object.end() || found->is_null()) {
            return false;
        }
        decode(*found, {.parent = &m_place, .key = key}, member);
        return true;
    }

    template <typename Member>
    void required(const char* key, Member& member) {
        if (!(*this)(key, member)) {
            m_place.fail("the key \"" + std::string(key) + "\" is missing");
        }
    }

private:
    static void decode(const Json& json, const JsonPlace& place, std::string& text) {
        if (!json.is_string()) {
            place.fail("expected text in double quotes");
        }
        json.get_to(text);
    }

    static void decode(const Json& json, const JsonPlace& place, bool& flag) {
        if (!json.is_boolean()) {
            place.fail("expected true or false");
        }
        json.get_to(flag);
    }

    static void decode(const Json& json, const JsonPlace& place, double& number) {
        if (!json.is_number() || json.get<double>() < 0) {
            place.fail("expected a number that is not negative");
        }
        json.get_to(number);
    }

    static void decode(const Json& json, const JsonPlace& place, std::uint32_t& count) {
        const double number = json.is_number() ? json.get<double>() : -1;
        if (number < 0 || number > std::numeric_limits<std::uint32_t>::max() || number != std::floor(number)) {
            place.fail("expected a whole number from 0 to 4294967295");
        }
        count = static_cast<std::uint32_t>(number);
    }

    static void decode(const Json& json, const JsonPlace& place, Literal& literal) {
        if (!json.is_string()) {
            place.fail("expected a literal in double quotes, such as \"[1, 2]\"");
        }
        try {
            literal = Literal::parse(json.get_ref<const std::string&>());
        } catch (const LiteralError& error) {
            place.fail(std::string(error.what()) + " (at offset " + std::to_string(error.offset()) +
                       " of the literal)");
        }
    }

    static std::size_t decodeWord(const Json& json, const JsonPlace& place,
                                  const std::vector<std::string_view>& words) {
        std::string word;
        decode(json, place, word);
        const auto found = std::ranges::find(words, absl::AsciiStrToLower(absl::StripAsciiWhitespace(word)));
        if (found == words.end()) {
            place.fail("\"" + word + "\" is misspelt, or needs a newer Waymark. Known here: " + listOfWords(words));
        }
        return static_cast<std::size_t>(found - words.begin());
    }

    template <typename Enum>
        requires std::is_enum_v<Enum>
    static void decode(const Json& json, const JsonPlace& place, Enum& member) {
        member = static_cast<Enum>(decodeWord(json, place, reference_fields::wordsFor(member)));
    }

    static void decode(const Json& json, const JsonPlace& place, AnnotationKind& kind) {
        std::vector<std::string_view> keys;
        std::ranges::transform(annotationKinds(), std::back_inserter(keys), &KindInfo::key);
        kind = annotationKinds()[decodeWord(json, place, keys)].make();
    }

    void decode(const Json& json, const JsonPlace& place, std::set<ObservationKind>& kinds) const {
        std::vector<ObservationKind> listed;
        decode(json, place, listed);
        if (const auto other = std::ranges::find_if_not(listed, isValueKind); other != listed.end()) {
            place.fail("\"" + std::string(name(*other)) + "\" is no way to observe a value");
        }
        kinds.insert(listed.begin(), listed.end());
    }

    template <typename Enum>
    void decode(const Json& json, const JsonPlace& place, std::set<Enum>& members) const {
        std::vector<Enum> listed;
        decode(json, place, listed);
        members.insert(listed.begin(), listed.end());
    }

    /// Text, or a list of its lines.
    void decode(const Json& json, const JsonPlace& place, Code& code) const {
        std::vector<std::string> lines;
        if (json.is_array()) {
            decode(json, place, lines);
        } else {
            decode(json, place, lines.emplace_back());
        }
        code.source = absl::StrJoin(lines, "\n");
    }

    void decode(const Json& json, const JsonPlace& place, CustomGrowth& custom) const {
        FieldReader(json, place, m_depth).readAll(custom);
    }

    void decode(const Json& json, const JsonPlace& place, Origin& origin) const {
        FieldReader(json, place, m_depth).readAll(origin);
    }

    void decode(const Json& json, const JsonPlace& place, Annotation& annotation) const {
        if (m_depth == maxAnnotationDepth) {
            place.fail("annotations are nested more than " + std::to_string(maxAnnotationDepth) + " deep");
        }
        FieldReader reader(json, place, m_depth + 1);
        reader.required("kind", annotation.kind);
        reader.readAll(annotation);
        // A Not that was saved before it got its child must open again.
        if (!annotation.children.empty() && !allowsChildCount(annotation.kind, annotation.children.size())) {
            place.fail("\"" + std::string(kindInfo(annotation.kind).key) + "\" takes " +
                       (arity(annotation.kind) == Arity::One ? "one child" : "no children"));
        }
    }

    template <typename Item>
    void decode(const Json& json, const JsonPlace& place, std::optional<Item>& item) const {
        decode(json, place, item.emplace());
    }

    template <typename Item>
    void decode(const Json& json, const JsonPlace& place, std::vector<Item>& items) const {
        if (!json.is_array()) {
            place.fail("expected a list in square brackets");
        }
        for (std::size_t i = 0; i < json.size(); ++i) {
            decode(json[i], {.parent = &place, .index = i}, items.emplace_back());
        }
    }

    const Json& m_object;
    const JsonPlace& m_place;
    std::size_t m_depth;
    std::vector<std::string_view> m_knownKeys;
};

/// Refuses a key that occurs twice in one object, of which the library would keep the last. A merge can leave that.
class RepeatedKeyCheck final : public nlohmann::json::json_sax_t {
public:
    explicit RepeatedKeyCheck(const JsonPlace& file) { m_levels.push_back({.next = file}); }

    bool key(string_t& text) override {
        Level& level = m_levels.back();
        const auto [known, isNew] = level.keys.insert(text);
        if (!isNew) {
            level.next.parent->fail("the key \"" + text + "\" occurs twice. Remove one of them");
        }
        level.next.key = *known;
        return true;
    }

    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool null() override { return pass(); }
    bool boolean(bool /*value*/) override { return pass(); }
    bool number_integer(number_integer_t /*value*/) override { return pass(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return pass(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return pass(); }
    bool string(string_t& /*value*/) override { return pass(); }
    bool binary(binary_t& /*value*/) override { return pass(); }
    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        return false;
    }

private:
    struct Level {
        JsonPlace next; ///< Of the value that comes next in this object or list.
        std::set<std::string> keys;
    };

    bool open() {
        m_levels.push_back({.next = {.parent = &m_levels.back().next}});
        return m_levels.size() < 3 * maxAnnotationDepth; // What is deeper is refused anyway.
    }
    bool close() {
        m_levels.pop_back();
        return pass();
    }
    bool pass() {
        ++m_levels.back().next.index;
        return true;
    }

    std::deque<Level> m_levels;
};

nlohmann::json parseJson(std::string_view text, const JsonPlace& file) {
    try {
        RepeatedKeyCheck check(file);
        nlohmann::json::sax_parse(text, &check);
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& error) {
        // The library's message starts with its own error code, and may end by quoting any amount of raw input.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(' ') + 1);
        file.fail("not valid JSON in UTF-8: " + std::string(cause.substr(0, cause.find("; last read"))));
    }
}

} // namespace

Reference referenceFromJson(std::string_view text, std::string_view fileName) {
    const JsonPlace file{.key = fileName};
    const nlohmann::json json = parseJson(text, file);
    if (!json.contains("version")) {
        file.fail("not a Waymark reference, which is an object with the keys \"version\" and \"annotations\"");
    }
    FieldReader reader(json, file, 0);
    std::uint32_t version = 0;
    reader.required("version", version);
    if (std::cmp_greater(version, referenceFormatVersion)) {
        file.fail("written by a newer Waymark, in format version " + std::to_string(version) +
                  ". This one reads up to " + std::to_string(referenceFormatVersion) + ": update Waymark to open it");
    }
    Reference reference{.name = std::filesystem::path(fileName).stem().string()};
    reader.readAll(reference);
    return reference;
}

Reference loadReference(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw Error(path.string() + ": cannot be read: " + std::strerror(errno));
    }
    std::ostringstream text;
    text << file.rdbuf();
    return referenceFromJson(text.view(), path.string());
}

} // namespace waymark
