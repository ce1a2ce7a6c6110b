# The part of ./run that builds for another platform, into build/PLATFORM. With "test" after the
# name, it then runs there what can be run on this machine.
# shellcheck disable=SC2154 # ./run sets root, build and cores

sources=${TILTH_SOURCES:-$build/sources}

# Prints the Debian name of each package that is missing.
missing_for_platform() {
    has_program cmake || echo cmake
    has_program make || echo make
    case $1 in
    windows) has_program x86_64-w64-mingw32-g++ || echo g++-mingw-w64-x86-64-win32 ;;
    arm64) has_program aarch64-linux-gnu-gcc || echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross ;;
    web)
        has_program emcc || echo emscripten
        has_program npm || echo npm
        [[ -f /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf ]] || echo fonts-dejavu-core
        ;;
    esac
    case "$1 ${2:-}" in
    "windows test") has_program wine || echo wine wine64 ;;
    "arm64 test") has_program qemu-aarch64 || echo qemu-user ;;
    "web test") has_program chromium || echo chromium ;;
    esac
}

# Debian's source packages, with lists of their own so that the system's stay as they are.
download_debian_sources() (
    local state=$build/apt list
    rm -rf "$state" && mkdir -p "$state"/{lists/partial,sources,downloads}
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -f $list ]] || sed -E 's/^(Types: )?deb( |$)/\1deb-src\2/' "$list" >"$state/sources/${list##*/}"
    done
    local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$state/sources"
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state")
    cd "$state/downloads" || return
    "${apt[@]}" update || true # another maker's list may have no sources
    "${apt[@]}" source --download-only \
        {libzstd,lua5.4,jansson,libpng1.6,libzip,zlib,expat,libyaml,libsdl2,libstb,check}/bookworm &&
        mv "$state/downloads" "$sources"
)

# build_for TOOLCHAIN [CMAKE OPTION]...
build_for() {
    # Debian 12 has the pinned versions. Elsewhere, CMake fetches them from their makers.
    if [[ ! -e $sources && -z ${TILTH_SOURCES:-} ]] && grep -qs =bookworm /etc/os-release; then
        echo "Downloading the sources of the libraries into $sources"
        download_debian_sources >/dev/null
    fi
    [[ -e $sources || -n ${TILTH_SOURCES:-} ]] || sources=
    echo "Building in $build/$1"
    cmake -S "$root" -B "$build/$1" --toolchain "$root/cmake/toolchains/$1.cmake" \
        -DTILTH_SOURCES="$sources" "${@:2}" --log-level=NOTICE >/dev/null
    cmake --build "$build/$1" --parallel "$cores" >/dev/null
}

# test_on PLATFORM PATTERN COMMAND...   runs the tests that match, and compares COMMAND with tilth.
test_on() {
    ctest --test-dir "$build/$1" --parallel "$cores" --output-on-failure --no-tests=error -R "$2"
    "$root/tests/cross/same_results.sh" "$build/bin/tilth" "${@:3}"
}

run_windows() {
    build_for windows -DBUILD_SHARED_LIBS=ON -DTILTH_TESTS="$with_tests"
    cpack --config "$build/windows/CPackConfig.cmake" -B "$build/windows" >/dev/null
    echo "The zip is" "$build"/windows/tilth-*.zip
    [[ $with_tests == ON ]] || return 0
    # Wine's services would keep open the output of the first test, and so it would never end.
    export WINEPREFIX=$build/windows/wine WINEDEBUG=-all
    mkdir -p "$WINEPREFIX"
    trap 'wineserver -k' EXIT
    { wineserver -p && wineboot; } >/dev/null 2>&1
    test_on windows '^(core|cross|embed|mod)\.|^lua_bindings\.(locale|packages|reload|saves)' wine "$build/windows/bin/tilth.exe"
    "$root/tests/cross/windows_zip.sh" "$build"/windows/tilth-*.zip
}

run_arm64() {
    build_for arm64 -DTILTH_DEMO=OFF -DTILTH_TESTS="$with_tests" -DTILTH_INSTALL=OFF
    [[ $with_tests == OFF ]] ||
        test_on arm64 '^(core|cross|mod)\.' \
            qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu "$build/arm64/bin/tilth"
}

run_macos() {
    has_program zig || { echo "Building for macOS needs zig, from ziglang.org or conda-forge." >&2 && exit 1; }
    build_for macos -DTILTH_CLI=OFF -DTILTH_DEMO=OFF -DTILTH_TESTS=OFF
    echo "The libraries are in $build/macos/lib. Nothing here can run them."
}

run_web() {
    local web=$root/demo/web site=$build/web
    build_for wasm -DTILTH_CLI=OFF -DTILTH_TESTS=OFF -DTILTH_INSTALL=OFF -DTILTH_OPENCL=OFF
    [[ $web/node_modules -nt $web/package-lock.json ]] || npm ci --prefix "$web" --silent --no-audit --no-fund
    node "$web/build.mjs" "$build/wasm/wasm" "$site"
    echo "The site is $site, which any web server can host."
    [[ $with_tests == ON ]] || exec node "$web/serve.mjs" "$site"
    export TILTH_SITE=$site
    node --test --test-reporter=spec --test-concurrency=1 "$web"/tests/test_*.mjs
    "$root/tests/cross/same_results.sh" "$build/bin/tilth" node "$web/tests/run.mjs" node
    "$root/tests/cross/same_results.sh" "$build/bin/tilth" node "$web/tests/run.mjs" chromium
}

run_platform() {
    with_tests=OFF
    if [[ ${2:-} == test ]]; then
        # This machine's tilth gives the results to compare with.
        [[ -x $build/bin/tilth ]] || { install_missing missing_packages && build_all; }
        cmake --build "$build" --target tilth_cli --parallel "$cores" >/dev/null
        with_tests=ON
    elif (($# > 1)); then
        echo "After $1, only \"test\" may follow." >&2
        exit 2
    fi
    install_missing missing_for_platform "$@"
    "run_$1"
}
