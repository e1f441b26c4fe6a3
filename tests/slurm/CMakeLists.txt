# Our commands and real Slurm's must both give what the transcripts hold.
file(GLOB transcripts CONFIGURE_DEPENDS transcripts/*.txt)
set(replay ${CMAKE_CURRENT_SOURCE_DIR}/replay.py)
add_test(NAME transcripts/jobdeck COMMAND ${replay} jobdeck $<TARGET_FILE:jobdeck> ${transcripts})
add_test(NAME transcripts/slurm COMMAND ${replay} slurm ${transcripts})
set_tests_properties(transcripts/jobdeck transcripts/slurm PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
set_tests_properties(transcripts/slurm PROPERTIES LABELS oracle)
