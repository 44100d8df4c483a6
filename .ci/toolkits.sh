# shellcheck shell=bash
# The stages that try other GPUs, and the oldest and newest CUDA that we can install.
: "${root:?}" "${build:?}" "${scratch:?}" "${conda_prefix=}"

# Configures the GPU library alone in $1, unoptimised, with the options $2...
configure_kernels() {
    cmake -S . -B "$1" -G Ninja -DBITLANE_{SIM,CLI,COURSE,TESTS}=OFF -DBITLANE_WERROR=ON \
        -DCMAKE_BUILD_TYPE=None "${@:2}"
}

build_kernels() {
    quietly configure_kernels "$@"
    quietly cmake --build "$1" --parallel "$(nproc)" --target bitlane_cuda
}

# For kernels that are never run. The optimiser takes two thirds of nvcc's time, and the default
# build has run it.
skip_nvccs_optimiser() {
    if has_nvcc && [[ $(nvcc --help) == *--Ofast-compile* ]]; then
        export CUDAFLAGS=--Ofast-compile=max
    fi
}

stage_architectures() {
    has_nvcc || skip "there is no nvcc"
    need_packages build
    local architectures
    skip_nvccs_optimiser
    architectures=$(nvcc --list-gpu-code | awk -F _ '$2 >= 75 { print $2 "-real" }' | paste -sd ';')
    echo "$architectures"
    build_kernels "$build/architectures" "-DCMAKE_CUDA_ARCHITECTURES=$architectures"
}

# Unpacks Debian 12's nvcc in the current folder. It is in non-free, which this asks for without
# changing the machine's own lists. Debian's headers come with 770 MB of libraries, so those are
# PyPI's.
unpack_nvcc_11() {
    local mirror options
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Release: bookworm' | sed -n 1p)
    [[ $mirror ]] || skip "apt has no lists for Debian 12"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm non-free" >sources
    mkdir -p apt/partial
    options=(-o "Dir::Etc::SourceList=$PWD/sources" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::Cache=$PWD/apt" -o "Dir::State::Lists=$PWD/apt")
    quietly apt-get "${options[@]}" update
    quietly apt-get "${options[@]}" download nvidia-cuda-toolkit
    dpkg-deb --extract nvidia-cuda-toolkit_*.deb .
    quietly "$build/venv/bin/python3" -m pip install --target . nvidia-cuda-{nvcc,runtime}-cu11==11.8.89

    local home=$PWD/usr/lib/nvidia-cuda-toolkit
    ln -sfn "$PWD/nvcc.profile" "$home/bin/nvcc.profile"
    echo "NVVMIR_LIBRARY_DIR = $home/libdevice" >nvcc.profile
    PATH=$home/bin:$PWD/usr/bin:$PATH
}

# It lacks some of what later releases have for sm_89 and sm_90.
stage_oldest_nvcc() {
    [[ $(uname -m) == x86_64 ]] || skip "this stage knows only the x86-64 packages"
    need_packages old_nvcc
    need_python
    cd "$scratch" || exit
    unpack_nvcc_11
    nvcc --version | grep 'release 11.8'
    printf '%s\0' "$root"/kernels/*.cu | xargs --null --max-args 1 --max-procs "$(nproc)" \
        nvcc -std=c++17 --Werror all-warnings --fatbin -I "$root/src" \
        -Invidia/cuda_{nvcc,runtime}/include -gencode=arch=compute_{89\,code=sm_89,90\,code=sm_90}
}

# Its default architecture has no __dp4a, and it accepts no gcc after 12.
stage_nvcc_12() {
    need_packages build
    need_conda gxx=16
    local too_new=$conda_prefix/bin/g++
    need_conda cuda-nvcc-impl=12.0 cuda-cudart-static=12.0
    export CUDACXX=$conda_prefix/bin/nvcc
    "$CUDACXX" --version | grep release
    CUDAHOSTCXX=$too_new configure_kernels "$scratch/rejected" |
        grep 'The GPU library is off: .*unsupported GNU version'
    quietly cmake --build "$scratch/rejected" --parallel "$(nproc)"

    configure_kernels "$scratch/build" | grep 'built for the CUDA architectures'
    # With the tests' kernels, which `./lab test` builds.
    quietly configure_kernels "$scratch/build" -DBITLANE_TESTS=ON -DCMAKE_CUDA_ARCHITECTURES=89-real
    quietly cmake --build "$scratch/build" --parallel "$(nproc)" --target suites_gpu
}

stage_newest_nvcc() {
    need_packages build
    need_python
    quietly "$build/venv/bin/python3" -m pip install --target "$scratch" 'cuda-toolkit[nvcc,cccl]==13.5.0'
    export CUDACXX=$scratch/nvidia/cu13/bin/nvcc
    "$CUDACXX" --version | grep release
    build_kernels "$scratch/build" -DCMAKE_CUDA_ARCHITECTURES=90-real
}
