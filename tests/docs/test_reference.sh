# The generated references are up to date, and every link between pages leads somewhere.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
command -v python3 >/dev/null || skip "needs python3"

expect "the references are up to date" python3 -B "$root/docs/tools/reference.py" --check
expect "every link leads somewhere" python3 -B "$root/docs/tools/links.py"
finish
