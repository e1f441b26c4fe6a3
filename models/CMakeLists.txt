jobdeck_library(models . jobdeck_core)
