# What the presets' module files share. They install nothing: they teach the commands, and lend this computer's tools.

# Marks a package as loaded, with the variables that EasyBuild's modules set.
proc package_named {description} {
    lassign [split [module-info name] /] name version
    module-whatis "$description (practice module)"
    set key [string toupper [string map {- MIN} $name]]
    setenv EBROOT$key /usr
    setenv EBVERSION$key [lindex [split $version -] 0]
}

# Every MPI module lends this computer's MPICH.
proc mpi_named {description} {
    package_named "$description, played by this computer's MPICH"
    prepend-path PATH $::env(JOBDECK_MODULE_SUPPORT)/mpi-bin
}
