#!/usr/bin/env bash
# Checks that a shared library loads with the oldest glibc that docs/platforms.md promises:  glibc.sh LIBRARY
set -euo pipefail
oldest=2.17

newest=$(readelf --version-info "$1" | grep -oE 'GLIBC_[0-9.]+' | cut -d_ -f2 | sort -V | tail -n 1)
[[ $(printf '%s\n' "$newest" $oldest | sort -V | tail -n 1) == "$oldest" ]] || { echo "$1 needs glibc $newest" && exit 1; }

# The linker lets a function that the old glibc lacks through, with no version. Only a weak one may be missing.
readelf --dyn-syms --wide "$1" | awk '$5 == "GLOBAL" && $7 == "UND" && $8 !~ /@/ { print "glibc lacks " $8; bad = 1 } END { exit bad }'
