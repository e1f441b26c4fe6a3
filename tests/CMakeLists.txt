find_package(Qt6 REQUIRED COMPONENTS Test)

jobdeck_library(test_support support jobdeck_core Qt6::Test)
# Paths reach the tests through one file, so that the rest compile the same in any checkout.
set_source_files_properties(support/Paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "JOBDECK_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";JOBDECK_BIN_DIR=\"${JOBDECK_BIN_DIR}\"")

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
