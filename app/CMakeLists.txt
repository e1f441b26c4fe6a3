jobdeck_library(wiring wiring jobdeck_remote)
jobdeck_library(launch launch jobdeck_wiring)
jobdeck_library(commands commands jobdeck_launch)

add_executable(jobdeck main.cpp)
target_link_libraries(jobdeck PRIVATE jobdeck_commands)
set_target_properties(jobdeck PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${JOBDECK_BIN_DIR} AUTOMOC OFF)

# `jobdeck shell` and jobs get this folder first on PATH.
file(MAKE_DIRECTORY ${JOBDECK_LIBEXEC_DIR}/commands)
foreach(command sacct sacctmgr salloc sbatch scancel scontrol seff sinfo sprio squeue sreport srun sshare sstat)
    file(CREATE_LINK ../../../bin/jobdeck ${JOBDECK_LIBEXEC_DIR}/commands/${command} SYMBOLIC)
endforeach()

add_subdirectory(window)
