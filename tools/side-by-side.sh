#!/usr/bin/env bash
# Makes two targets at once, and shows the second one's output when both have ended:  side-by-side.sh FIRST SECOND
set -euo pipefail
cd "$(dirname "$0")/.."
first=${1:?name two targets} second=${2:?name two targets}

mkdir -p build
"${MAKE:-make}" --no-print-directory "$second" >"build/$second.log" 2>&1 &
background=$!
# A script's background job does not get Ctrl-C by itself.
trap 'kill $background 2>/dev/null; exit 130' INT TERM
status=0
"${MAKE:-make}" --no-print-directory "$first" || status=$?
echo "waiting for $second, whose output so far is in build/$second.log"
wait $background || status=$?
cat "build/$second.log"
[[ $status == 0 ]] || echo "FAILED; look for '***' above" >&2
exit $status
