cmake_minimum_required(VERSION 3.25)
project(Jobdeck VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTORCC ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(CTest)
include(cmake/Targets.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
find_package(SQLite3 REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)

# Designated initialisers leave out members on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
add_compile_definitions(QT_NO_FOREACH QT_NO_URL_CAST_FROM_STRING QT_DISABLE_DEPRECATED_BEFORE=0x060400)
add_link_options(LINKER:--as-needed)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources ${PROJECT_BINARY_DIR}/share/jobdeck SYMBOLIC)

add_subdirectory(engine)
add_subdirectory(models)
add_subdirectory(ui)
add_subdirectory(translations)
add_subdirectory(app)

# What `./dev run` builds: every program defined so far, which leaves out the tests.
jobdeck_programs_target(programs)

if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
