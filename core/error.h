#pragma once

#include <stdexcept>

namespace waymark {

/// The one way in which core reports that it could not do its work. The message is for the user: it names the file,
/// the line, the cause and what to do, as far as they are known.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace waymark
