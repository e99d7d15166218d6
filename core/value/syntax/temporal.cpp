#include "core/value/syntax/temporal.h"

#include <absl/strings/str_format.h>
#include <absl/strings/strip.h>
#include <absl/time/time.h>

#include <array>

namespace waymark::syntax {
namespace {

std::string spellDuration(absl::Duration duration) {
    absl::Duration rest;
    const std::int64_t seconds = absl::IDivDuration(absl::AbsDuration(duration), absl::Seconds(1), &rest);
    std::string fraction = absl::StrFormat(".%09d", absl::ToInt64Nanoseconds(rest));
    fraction.erase(fraction.find_last_not_of(".0") + 1);
    return absl::StrFormat("%sPT%d%sS", duration < absl::ZeroDuration() ? "-" : "", seconds, fraction);
}

std::optional<std::string> canonicalDuration(absl::string_view text) {
    const bool isNegated = absl::ConsumePrefix(&text, "-");
    absl::Duration duration;
    if (!absl::ConsumePrefix(&text, "PT") || !absl::ParseDuration(absl::AsciiStrToLower(text), &duration) ||
        absl::AbsDuration(duration) == absl::InfiniteDuration()) {
        return std::nullopt;
    }
    return spellDuration(isNegated ? -duration : duration);
}

std::optional<std::string> durationFromNumbers(const Call& call) {
    const auto given = call.bind({"days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks"});
    const std::array units{absl::Hours(24),  absl::Seconds(1), absl::Microseconds(1), absl::Milliseconds(1),
                           absl::Minutes(1), absl::Hours(1),   absl::Hours(24 * 7)};
    absl::Duration sum;
    for (std::size_t i = 0; i < units.size(); ++i) {
        if (given[i] && !isNumber(given[i].kind())) {
            return std::nullopt;
        }
        sum += given[i] ? units.at(i) * given[i].real() : absl::ZeroDuration();
    }
    if (absl::AbsDuration(sum) == absl::InfiniteDuration()) {
        return std::nullopt;
    }
    return spellDuration(absl::Floor(sum + absl::Nanoseconds(500), absl::Microseconds(1)));
}

std::optional<std::string> momentFromNumbers(const Call& call, Constructor constructor) {
    std::vector<Value> given;
    if (constructor == Constructor::Date) {
        given = call.bind({"year", "month", "day"});
    } else if (constructor == Constructor::Time) {
        given = call.bind({"hour", "minute", "second", "microsecond"});
        given.insert(given.begin(), 3, Value());
    } else {
        given = call.bind({"year", "month", "day", "hour", "minute", "second", "microsecond"});
    }
    std::array<std::int64_t, 7> parts{};
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (given[i] && (given[i].kind() != Kind::Integer || given[i].integer() < 0 || given[i].integer() > 999'999)) {
            return std::nullopt;
        }
        parts.at(i) = given[i] ? given[i].integer() : 0;
    }
    const std::string date = absl::StrFormat("%04d-%02d-%02d", parts[0], parts[1], parts[2]);
    const std::string time = absl::StrFormat("%02d:%02d:%02d.%06d", parts[3], parts[4], parts[5], parts[6]);
    if (constructor == Constructor::DateTime) {
        return canonicalTemporal(constructor, date + "T" + time);
    }
    return canonicalTemporal(constructor, constructor == Constructor::Date ? date : time);
}

} // namespace

std::optional<std::string> canonicalTemporal(Constructor constructor, std::string_view text) {
    if (constructor == Constructor::Duration) {
        return canonicalDuration({text.data(), text.size()});
    }
    std::string typed(text);
    std::ranges::replace(typed, ' ', 'T');
    const std::string day = "%E4Y-%m-%d";
    const std::string prefix = constructor == Constructor::Time ? "" : day + "%ET";
    const std::string full = constructor == Constructor::Date ? day : prefix + "%H:%M:%E*S";

    std::vector<std::string> formats{full};
    if (constructor != Constructor::Date) {
        formats.push_back(prefix + "%H:%M");
    }
    if (constructor == Constructor::DateTime) {
        formats.insert(formats.end(), {day, full + "%Ez", prefix + "%H:%M%Ez"});
    }
    for (const std::string& format : formats) {
        absl::Time moment;
        if (absl::ParseTime(format, typed, &moment, nullptr) && !typed.starts_with("inf")) {
            const bool isWhole = moment == absl::FromUnixSeconds(absl::ToUnixSeconds(moment));
            return absl::FormatTime(isWhole ? full : prefix + "%H:%M:%E6S", moment, absl::UTCTimeZone()) +
                   (format.ends_with("%Ez") ? "Z" : "");
        }
    }
    return std::nullopt;
}

ValueId makeTemporal(const Call& call, Constructor constructor) {
    std::optional<std::string> text;
    if (call.arguments.size() == 1 && call.store[call.arguments.front().value].kind() == Kind::Text) {
        text = canonicalTemporal(constructor, call.store[call.arguments.front().value].bytes());
    } else {
        text = constructor == Constructor::Duration ? durationFromNumbers(call) : momentFromNumbers(call, constructor);
    }
    if (text) {
        return call.store.fromBytes(Kind::Temporal, call.type(), *text);
    }
    switch (constructor) {
    case Constructor::Date: call.fail("This is no date. Write one as date('2024-05-01').");
    case Constructor::Time: call.failLike("'12:30:00'");
    case Constructor::Duration: call.failLike("seconds=90");
    default: call.failLike("'2024-05-01T12:30:00'");
    }
}

} // namespace waymark::syntax
