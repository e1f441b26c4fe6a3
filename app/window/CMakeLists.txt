add_executable(jobdeck-window main.cpp)
target_link_libraries(jobdeck-window PRIVATE jobdeck_ui jobdeck_wiring jobdeck_translations)
set_target_properties(jobdeck-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${JOBDECK_LIBEXEC_DIR})
qt_add_resources(jobdeck-window icons BASE ${PROJECT_SOURCE_DIR}/resources PREFIX /
    FILES ${PROJECT_SOURCE_DIR}/resources/icons/jobdeck.svg)
