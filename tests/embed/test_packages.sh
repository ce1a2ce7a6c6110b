# What is installed: its symbols and headers, and building against it after it has been moved.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
[[ -e $bin/../lib/libtilth_lua.so.0 ]] || skip "needs the install rules"
command -v c++ >/dev/null || skip "needs a C++ compiler"
unset TILTH_DATA

cmake --install "$bin/.." --prefix first --strip >out 2>err
mv first moved
prefix=$scratch/moved
libraries=$(dirname "$(find "$prefix" -name libtilth.so)")

# So that it shows which copy of the game was found.
echo 'print("installed copy")' >>"$prefix/share/tilth/base_content/city/init.lua"
finds_the_game() { echo 1 | "$@" >out 2>err && grep -q "installed copy" out; }

expect "the command finds the game" finds_the_game "$prefix/bin/tilth" run
"$prefix/bin/tilth" new fresh >out
expect "and the types" test -f "$(grep -o '/[^"]*' fresh/.luarc.json | head -n 1)/tilth.lua"
expect "its manual page has each command" grep -q "^.SH IMPORT" "$prefix/share/man/man1/tilth.1"

declared() { grep -h ^TILTH_API "$prefix/include/tilth/$1" | grep -oE 'tilth_\w+\(' | tr -d '(' | sort; }
exported() { nm -D --defined-only "$libraries/$1" | awk '{ print $3 }' | sort; }
expect "the core exports what it declares" diff <(declared tilth.h) <(exported libtilth.so)
expect "and so do the mods" diff <(declared mods.h) <(exported libtilth_lua.so)
expect "the core has tables for stack traces" grep -q eh_frame_hdr <(readelf -SW "$libraries/libtilth.so")
expect "it has no writable globals of its own" eval \
    "! nm '$libraries/libtilth.a' | grep -E ' [bBC] ' && ! readelf -SW '$libraries/libtilth.a' | grep -E ' \.data +PROGBITS +\w+ \w+ 0*[1-9a-f]'"

for header in tilth.h mods.h; do
    echo "#include <tilth/$header>" >alone.c
    expect "$header stands alone" cc -std=c99 -pedantic -Wall -Wextra -Werror -fsyntax-only -I "$prefix/include" alone.c
    expect "and as C++" cc -x c++ -pedantic -Wall -Wextra -Werror -fsyntax-only -I "$prefix/include" alone.c
done

for static in OFF ON; do
    cmake -S "$prefix/share/doc/tilth/demo/embed" -B by_cmake_$static -DCMAKE_PREFIX_PATH="$prefix" \
        -Dtilth_STATIC=$static >out 2>err && cmake --build by_cmake_$static >out 2>err
    expect "find_package works with tilth_STATIC=$static" finds_the_game by_cmake_$static/host-mods
done
for static in OFF ON; do
    mkdir -p "shipped$static/share" && cp by_cmake_$static/host-mods "shipped$static"
    cp -r "$prefix/share/tilth" "shipped$static/share"
    sed -i 's/installed copy/shipped copy/' "shipped$static/share/tilth/base_content/city/init.lua"
    expect "a program's own share/tilth comes first" grep -q "shipped copy" <(echo 1 | shipped$static/host-mods)
done
links_tilth() { readelf -d "$1" | grep -q "libtilth_lua.so.0"; }
expect "one is shared" links_tilth by_cmake_OFF/host-mods
expect "and one is not" eval '! links_tilth by_cmake_ON/host-mods'

export PKG_CONFIG_PATH=$libraries/pkgconfig
read -ra flags < <(pkg-config --cflags --libs tilth-lua)
cc "$root/demo/embed/with_mods.c" -pthread "${flags[@]}" -o shared
expect "pkg-config works" finds_the_game ./shared
rm "$libraries"/*.so*
read -ra flags < <(pkg-config --cflags --libs --static tilth-lua)
cc "$root/demo/embed/with_mods.c" "${flags[@]}" -o static
expect "and with --static" finds_the_game ./static
finish
