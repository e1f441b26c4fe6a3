jobdeck_library(core core Qt6::Core)
target_include_directories(jobdeck_core SYSTEM PUBLIC ${PROTOZERO_INCLUDE_DIR})
set_source_files_properties(core/Version.cpp PROPERTIES COMPILE_DEFINITIONS JOBDECK_VERSION="${PROJECT_VERSION}")

jobdeck_library(script script jobdeck_core)
jobdeck_library(remote remote jobdeck_core Qt6::Network)
