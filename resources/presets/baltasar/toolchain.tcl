package_named "The site's toolchain"
module load GCCcore/7.3.0 binutils/2.30-GCCcore-7.3.0 GCC/7.3.0-2.30 MPICH/3.2.1-GCC-7.3.0-2.30-large
module load BLIS/0.4.1-GCC-7.3.0-2.30-generic FLAME/5.0.0-GCC-7.3.0-2.30-generic FFTW/3.3.8-GCC-7.3.0-2.30-generic
module load HDF5/1.8.20-GCC-7.3.0-2.30-generic amdlibm/3.2.2
