# The build, given other people's flags and versions.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# configure_with MAJOR MINOR RELEASE, of a Lua that is only configured and never built.
configure_with() {
    mkdir -p lua && touch lua/lvm.c
    printf '#define LUA_VERSION_%s\n' "MAJOR$1" "MINOR$2" "RELEASE$3" >lua/lua.h
    cmake -S . -B build -DTILTH_LUA_SOURCE="$scratch/lua" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >out 2>err
}
refuses() { ! configure_with "${@:2}" && tr -s ' \n' ' ' <err | grep -q "needs Lua 5.4.2.* Lua $1"; }

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(parent C)
add_compile_options(-ffast-math)
add_subdirectory("$root" tilth)
END
expect "Lua 5.4.1 is refused" refuses 5.4.1 $'\t"5"' $'\t"4"' $'\t"1"'
expect "and Lua 5.5" refuses 5.5.0 '_N 5' '_N 5' '_N 0'
expect "Lua 5.4.8 is taken" configure_with $'\t"5"' $'\t"4"' $'\t"8"'

echo '#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error the flag got through
#endif' >lua/lvm.c
expect "a parent's -ffast-math does not reach it" cmake --build build --target tilth_lua_built_in
finish
