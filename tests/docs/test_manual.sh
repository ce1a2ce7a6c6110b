# Runs the examples of every page.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
command -v parallel >/dev/null || skip "needs GNU parallel"
[[ -x $bin/tilth-demo ]] || skip "the demo is not built"

# There is no display here, so the demo draws its first picture in place of a window.
mkdir shims
printf '#!/bin/sh\nexec "%s/tilth-demo" --screenshot shot.png "$@"\n' "$bin" >shims/tilth-demo
chmod +x shims/tilth-demo
PATH=$scratch/shims:$bin:$PATH PARALLEL_HOME=$scratch "$bin/../tests/lua-host" "$root/tests/docs/examples.lua"
