#!/usr/bin/env bash
# Builds and runs the code in the manual's guides, as a reader would. Give it pages, or it checks all of docs/.
#
# A code block whose fence names a file after the language, as in "```c game.c", is appended to that file. In a
# "```console" block of such a page, each line that starts with "$ " is run, and must print the lines below it. The
# commands run beside the files, with `include`, `bindings` and `target` where the repository's root has them.
# The C# pages' Program.cs blocks are left to `bindings/csharp/run.sh guides`.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
target=$(cd "${CARGO_TARGET_DIR:-$root/target}" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
named_fence='^```[a-z]+ [a-z_-]+[.][a-z]+$'

check() {
  local page=$1 folder source line
  folder=$(mktemp -d "$scratch/page.XXXXXX")
  touch "$folder/expected"
  awk -v folder="$folder" -v named="$named_fence" '
    file && /^```/ { file = ""; next }
    file { print > (folder "/" file); next }
    $0 ~ named { file = $2 }
    $0 == "```console" { file = "expected" }' "$page"
  cd "$folder"
  ln -s "$root/include" "$root/bindings" .
  ln -s "$target" target
  grep -q '^\$ ' expected || { echo "$page has no console block that runs its code"; exit 1; }

  shopt -s nullglob
  for source in *.c; do cc -std=c99 -Wall -Wextra -pedantic -Werror -fsyntax-only -Iinclude "$source"; done
  while IFS= read -r line; do
    [[ $line == '$ '* ]] || continue
    echo "$line"
    bash -c "${line#'$ '}" </dev/null || { echo "$page: this command failed: $line" >&2; exit 1; }
  done <expected >printed
  diff -u expected printed || { echo "$page does not show what its commands print"; exit 1; }
}

(($#)) || set -- "$root"/docs/*.md
checked=0
for page in "$@"; do
  grep -Eq "$named_fence" "$page" || continue
  (check "$page")
  checked=$((checked + 1))
done
((checked > 0)) || { echo "no page has a code block that names a file"; exit 1; }
