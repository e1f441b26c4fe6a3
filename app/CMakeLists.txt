jobdeck_library(wiring wiring jobdeck_remote)
add_subdirectory(window)
