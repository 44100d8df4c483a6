# shellcheck shell=bash
# The stages that take bitlane into another project. Each works in $scratch, outside the checkout,
# on a path with a space in it.
: "${root:?}" "${build:?}" "${scratch:?}"

copy_consumer() {
    mkdir -p "$scratch/consumer"
    cp -r tests/package/{consumer/CMakeLists.txt,examples,frozen} "$scratch/consumer"
}

# Builds and runs tests/package/consumer with the given CMake options.
check_consumer() {
    copy_consumer
    rm -rf "$scratch/consumer/build"
    quietly cmake -S "$scratch/consumer" -B "$scratch/consumer/build" -G Ninja "$@"
    quietly cmake --build "$scratch/consumer/build"
    ctest --test-dir "$scratch/consumer/build" --output-on-failure --no-tests=error
}

# Builds the source $3 with what pkg-config says of module $2 in prefix $1, and runs it.
check_pkg_config() {
    PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs "$2" >"$scratch/flags"
    xargs --arg-file "$scratch/flags" cc -o "$scratch/program" "$scratch/consumer/$3"
    LD_LIBRARY_PATH=$1/lib "$scratch/program"
}

# Runs a `bitlane`, given as a command line, on a file.
check_command() {
    need_python
    "$build/venv/bin/python3" tests/package/check_command.py "$@"
}

# Installs the build in $1, moves the prefix to $2, and uses it there in every way.
check_installation() {
    local prefix=$2 components=sim
    quietly cmake --install "$1" --prefix "$scratch/before the move"
    mv "$scratch/before the move" "$prefix"
    [[ ! -e $prefix/include/core ]] || fail "the internal headers were installed"
    if grep -rlF "$root/" "$prefix/lib/cmake" "$prefix/lib/pkgconfig"; then
        fail "those installed files point into the checkout"
    fi

    if has_nvcc; then
        components+=';cuda'
    fi
    check_consumer "-DCMAKE_PREFIX_PATH=$prefix" "-DCOMPONENTS=$components"
    check_consumer "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON
    check_pkg_config "$prefix" bitlane frozen/cpu.c
    if has_nvcc; then
        check_pkg_config "$prefix" bitlane_cuda frozen/cuda.c
    fi
    check_command "$prefix/bin/bitlane"
}

stage_static() {
    build_default all
    check_installation "$build" "$scratch/static"
}

stage_shared() {
    local library prefix=$scratch/shared
    need_packages build test
    need_python
    # Its own folder, so that build/shared is never left with slow kernels.
    (
        skip_nvccs_optimiser
        quietly cmake --preset shared -B "$build/shared-check"
    )
    quietly cmake --build "$build/shared-check" --parallel "$(nproc)"
    check_installation "$build/shared-check" "$prefix"
    for library in "$prefix"/lib/libbitlane*.so; do
        readelf --dynamic "$library" | grep -F "soname: [${library##*/}.0]" ||
            fail "$library has the wrong soname"
    done
    nm --dynamic --defined-only --just-symbols "$prefix"/lib/libbitlane*.so | while read -r name; do
        case $name in
        bl_sim_*) ;;
        __tsan_* | __ubsan_* | __sanitizer_*) ;; # how compilers report to the simulator
        bl_*) grep -rqw "$name" "$prefix/include" || fail "$name is internal, but exported" ;;
        *) fail "$name is exported" ;;
        esac
    done
    "$build/venv/bin/python3" tests/package/examples/quantize_numpy.py "$prefix/lib/libbitlane.so"
}

stage_fetch() {
    need_packages build package
    # A repository of the files as they stand, whether or not they are committed.
    local repository=$scratch/bitlane.git consumer=$scratch/consumer/build
    git init --quiet --bare --initial-branch main "$repository"
    git --git-dir "$repository" --work-tree . add --all
    git --git-dir "$repository" --work-tree . -c user.name=CI -c user.email= commit -qm Snapshot

    check_consumer "-DBITLANE_GIT=file://$repository"
    if grep -iE '^[a-z_]*(criterion|doxygen|jansson|python|cuda_compiler|cxx_compiler|pkg_config)' \
        "$consumer/CMakeCache.txt"; then
        fail "a project that fetches bitlane was asked for those"
    fi
    [[ $(find "$consumer" -name 'lib*.a' -printf '%f') == libbitlane.a ]] ||
        fail "a project that fetches bitlane built more than the library"
}

# A right program passes and a racy one does not, with nothing but what lies beside the command.
check_run() {
    local status=0
    [[ $("$1" run tests/run/cases/races.cu -- tile_read fixed) == RIGHT ]]
    "$1" run tests/run/cases/races.cu --trace "$scratch/trace.html" -- tile_read fixed >/dev/null
    grep -q '<script' "$scratch/trace.html"
    "$1" run tests/run/cases/races.cu -- tile_read >"$scratch/findings" 2>&1 || status=$?
    ((status == 3)) && grep -q 'races.cu:.*a race on' "$scratch/findings"
}

stage_archive() {
    need_packages build book
    build_default all book
    quietly cpack --config "$build/CPackConfig.cmake" -B "$scratch/archive"
    mkdir "$scratch/unpacked"
    tar -xzf "$scratch"/archive/bitlane-*.tar.gz -C "$scratch/unpacked" --strip-components 1
    ls "$scratch"/unpacked/{lib/libbitlane.a,share/doc/bitlane/html/index.html}
    check_command "$scratch/unpacked/bin/bitlane"
    check_run "$scratch/unpacked/bin/bitlane"
}
