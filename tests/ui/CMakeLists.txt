jobdeck_tests(ui LINK jobdeck_ui jobdeck_wiring jobdeck_translations NEEDS programs)
set_tests_properties(ui/SlurmJourneyTest PROPERTIES LABELS slurm RUN_SERIAL TRUE)
