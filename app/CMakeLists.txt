jobdeck_library(wiring wiring jobdeck_remote)
