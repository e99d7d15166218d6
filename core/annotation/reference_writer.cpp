#include "core/annotation/reference_fields.h"
#include "core/annotation/reference_json.h"

#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace waymark {

namespace {

/// Writes the fields of one JSON object.
class FieldWriter {
public:
    using Json = nlohmann::ordered_json;

    template <typename Subject>
    static Json object(Json firstFields, const Subject& subject) {
        FieldWriter writer(std::move(firstFields));
        reference_fields::list(writer, subject);
        return std::move(writer.m_object);
    }

    template <typename Member>
    void operator()(const char* key, const Member& member, const Member& byDefault = {}) {
        if (member != byDefault) {
            required(key, member);
        }
    }

    template <typename Member>
    void required(const char* key, const Member& member) {
        m_object[key] = encode(member);
    }

private:
    explicit FieldWriter(Json firstFields) : m_object(std::move(firstFields)) {}

    static Json encode(const std::string& text) { return text; }
    static Json encode(bool flag) { return flag; }
    static Json encode(std::uint32_t count) { return count; }
    static Json encode(const Literal& literal) { return literal.text(); }
    static Json encode(const Origin& origin) { return object(Json::object(), origin); }
    static Json encode(const CustomGrowth& custom) { return object(Json::object(), custom); }
    static Json encode(const Code& code) {
        const std::vector<std::string> lines = absl::StrSplit(code.source, '\n');
        return lines.size() == 1 ? Json(code.source) : Json(lines);
    }
    static Json encode(const Annotation& annotation) {
        return object({{"kind", kindInfo(annotation.kind).key}}, annotation);
    }

    static Json encode(double number) {
        if (!std::isfinite(number) || number < 0) {
            throw Error("Points and tolerances must be finite and not negative");
        }
        constexpr double exactIntegers = 1e15;
        return number == std::floor(number) && number < exactIntegers ? Json(static_cast<std::int64_t>(number))
                                                                      : Json(number);
    }

    template <typename Enum>
        requires std::is_enum_v<Enum>
    static Json encode(Enum member) {
        return reference_fields::wordsFor(member).at(static_cast<std::size_t>(member));
    }

    template <typename Item>
    static Json encode(const std::optional<Item>& item) {
        return item ? encode(*item) : Json();
    }

    static Json encode(const std::ranges::range auto& items) {
        Json list = Json::array();
        for (const auto& item : items) {
            list.push_back(encode(item));
        }
        return list;
    }

    Json m_object;
};

} // namespace

std::string referenceToJson(const Reference& reference) {
    for (const Annotation& annotation : reference.annotations) {
        if (depth(annotation) > maxAnnotationDepth) {
            throw Error("The reference '" + reference.name + "' nests annotations more than " +
                        std::to_string(maxAnnotationDepth) + " deep");
        }
    }
    const FieldWriter::Json json = FieldWriter::object({{"version", referenceFormatVersion}}, reference);
    return json.dump(2, ' ', false, FieldWriter::Json::error_handler_t::replace) + '\n';
}

} // namespace waymark
