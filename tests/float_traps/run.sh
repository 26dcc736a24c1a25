#!/usr/bin/env bash
# run.sh PROGRAM: checks that cases.c names each export and each descriptor's field that takes a float, and runs it.
set -euo pipefail
here=$(dirname "$0")

# Prints "aura_x_set_y" for an export, and "aura_x_desc_t__y" for a field.
float_inputs() {
  "${CC:-cc}" -E -P "$here/../../include/aura.h" | tr '\n' ' ' | tr ';' '\n' | awk '
    /typedef struct [a-z_]* *\{/ { desc = match($0, /aura_[a-z_]*_desc_t *\{/) ? substr($0, RSTART, RLENGTH) : ""; sub(/ *\{/, "", desc) }
    /\}/ { desc = "" }
    desc != "" && /(double|float) [a-z_0-9]+$/ { print desc "__" $NF }
    !/typedef/ && /[(,] *(double|float) [a-z_0-9]+[,)]/ && match($0, /aura_[a-z_0-9]*\(/) { print substr($0, RSTART, RLENGTH - 1) }'
}

inputs=$(float_inputs)
[[ $inputs == *aura_scheduler_frame* && $inputs == *aura_timer_desc_t__delay_seconds* ]] || { echo "could not read aura.h"; exit 1; }
for input in $inputs; do
  grep -Eq "X\($input(,|__)" "$here/cases.c" || { echo "$input takes a float; add it to CASES in $here/cases.c"; exit 1; }
done
ulimit -c 0
exec "$1"
