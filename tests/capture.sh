#!/usr/bin/env bash
# Checks how the smoothing example reads a user's capture:  capture.sh PROGRAM
set -euo pipefail
program=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
file=$scratch/frames.txt

fail() { echo "FAILED test-capture: $*" >&2 && exit 1; }

# Scores 200 frames, each written with a printf format: score FORMAT [START]
score() {
  awk -v format="$1" -v start="${2:-}" \
    'BEGIN { printf "%s", start; for (i = 0; i < 200; i++) printf format, i % 2 ? 17.17 : 16.16 }' >"$file"
  "$program" "$file"
}

# refused TEXT MESSAGE
refused() {
  printf '%b' "$1" >"$file"
  if "$program" "$file" >"$scratch/out" 2>&1; then fail "'$1' was accepted"; fi
  grep -q "$2" "$scratch/out" || fail "'$1' gave: $(cat "$scratch/out")"
}

clean=$(score '%.2f\n')
[[ $clean == *'200 frames'*'at 60.0'*off*wall*display* ]] || fail "a clean capture gave: $clean"
for format in '%.2f\r\n' '%.2f\r' ' %.2f ms\n\n' '%.2f,game.exe\n' '%.2f\t3\n'; do
  [[ $(score "$format" $'\xEF\xBB\xBF') == "$clean" ]] || fail "lines like '$format' gave another result"
done
refused '16.6\n\nfast\n' 'line 3 does not start with a number'
refused '16.6\nnan\n' 'line 2 does not start with a number'
refused '16.6\r\n16.7x\r\n' 'line 2 does not start with a number'
refused '16,67\n' 'line 1 may have a decimal comma'
refused '-1\n' 'line 1 has a frame time that is negative'
refused '\xFF\xFE1\x006\x00' 'UTF-16'
refused '\n' 'no frame times'
