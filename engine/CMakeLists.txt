jobdeck_library(core core Qt6::Core)
target_include_directories(jobdeck_core SYSTEM PUBLIC ${PROTOZERO_INCLUDE_DIR})
set_source_files_properties(core/Version.cpp PROPERTIES COMPILE_DEFINITIONS JOBDECK_VERSION="${PROJECT_VERSION}")

jobdeck_library(script script jobdeck_core)
jobdeck_library(scheduler scheduler jobdeck_core)

add_library(jobdeck_processes STATIC supervisor/ProcessTree.cpp)
add_executable(jobdeck-supervisor supervisor/main.cpp supervisor/Order.cpp)
target_link_libraries(jobdeck-supervisor PRIVATE jobdeck_processes)
# One starts for every job, and loading the C++ library would be most of its time.
target_link_options(jobdeck-supervisor PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(jobdeck-supervisor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${JOBDECK_LIBEXEC_DIR})
set_target_properties(jobdeck-supervisor jobdeck_processes PROPERTIES AUTOMOC OFF)

jobdeck_library(controller controller jobdeck_script jobdeck_scheduler jobdeck_processes SQLite::SQLite3)
add_dependencies(jobdeck_controller jobdeck-supervisor)
jobdeck_library(remote remote jobdeck_controller)
