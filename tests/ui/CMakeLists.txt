find_package(Qt6 REQUIRED COMPONENTS Network)
jobdeck_tests(ui LINK jobdeck_ui jobdeck_wiring jobdeck_translations Qt6::Network NEEDS programs)
set_tests_properties(ui/SlurmJourneyTest PROPERTIES LABELS slurm RUN_SERIAL TRUE)
