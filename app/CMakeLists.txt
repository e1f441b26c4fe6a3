jobdeck_library(wiring wiring jobdeck_remote)
jobdeck_library(launch launch jobdeck_wiring)
add_subdirectory(window)
