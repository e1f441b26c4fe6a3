# The build tree has the shape of an installation, so programs find each other the same way in both.
set(JOBDECK_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(JOBDECK_LIBEXEC_DIR ${PROJECT_BINARY_DIR}/libexec/jobdeck)

# A static library jobdeck_NAME of every source under FOLDER; the other arguments are what it links.
function(jobdeck_library name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(jobdeck_${name} STATIC ${sources})
    target_include_directories(jobdeck_${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine)
    target_link_libraries(jobdeck_${name} PUBLIC ${ARGN})
    jobdeck_precompile(jobdeck_${name})
endfunction()

function(jobdeck_precompile target)
    target_precompile_headers(${target} PRIVATE <QCoreApplication> <QDateTime> <QHash> <QMap> <QSet> <QStringList>
        <QTimer> <algorithm> <chrono> <functional> <map> <memory> <optional> <ranges> <set> <variant> <vector>)
endfunction()

# One test program NAME-tests for a folder, and one CTest entry FOLDER/CLASS for each *Test.cpp in it.
function(jobdeck_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;LABELS;NEEDS")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    add_executable(${name}-tests ${sources})
    target_link_libraries(${name}-tests PRIVATE jobdeck_test_support ${arg_LINK})
    jobdeck_precompile(${name}-tests)
    target_precompile_headers(${name}-tests PRIVATE <QTest>)
    if(arg_NEEDS)
        add_dependencies(${name}-tests ${arg_NEEDS})
    endif()
    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM class)
        add_test(NAME ${name}/${class} COMMAND ${name}-tests ${class})
        set_tests_properties(${name}/${class} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 600)
    endforeach()
endfunction()
