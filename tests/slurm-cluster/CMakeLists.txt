jobdeck_tests(slurm-cluster LINK jobdeck_remote)
set_tests_properties(slurm-cluster/LabClusterTest PROPERTIES LABELS slurm)
