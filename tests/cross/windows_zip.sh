#!/usr/bin/env bash
# windows_zip.sh ZIP   uses the zip under wine, from a folder with spaces and letters of three scripts.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
here=$(cd "$(dirname "$0")" && pwd)
export LC_ALL=C.UTF-8
mkdir "$work/my é ж 畑" && cd "$work/my é ж 畑"
cmake -E tar xf "$1"
mv tilth-*/* .
tilth() { wine bin/tilth.exe "$@"; }
fail() { echo "$1" >&2 && exit 1; }

echo 'print("packaged copy")' >>share/tilth/base_content/city/init.lua
tilth run --scenario city:valley --ticks 5 --save 'сад 1.tilth' >out
grep -q 'packaged copy' out || fail "the base game was not the zip's"
tilth run --load 'сад 1.tilth' --ticks 5 --json >out
grep -q '"tick":10,' out || fail "the save did not go on"

tilth new 'мои моды\garden' >out
tilth test 'мои моды\garden' >out
tilth pack 'мои моды\garden' >out
tilth check garden*.zip --ticks 4 >out

TILTH_FONT=Z:/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf \
    wine bin/tilth-demo.exe --scenario city:grown_town --screenshot 'снимок.png' >out
(($(stat -c %s снимок.png) > 50000)) || fail "the screenshot is nearly empty"

x86_64-w64-mingw32-gcc -Wall -Werror -include windows.h -I include "$here/../../demo/embed/with_mods.c" \
    lib/*.dll.a -static -pthread -o bin/host.exe
echo 1 | wine bin/host.exe >out
grep -q residents out || fail "a host built against the zip did not run"
echo "The zip runs where it is unpacked."
