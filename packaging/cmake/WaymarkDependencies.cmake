# The libraries that Waymark builds on. `packaging/dev` installs them on Debian.

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Widgets Svg Test)
find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(python REQUIRED IMPORTED_TARGET python3>=3.11)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

if(BUILD_TESTING)
    find_package(rapidcheck REQUIRED)
endif()
