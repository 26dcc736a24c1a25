#!/usr/bin/env bash
# Runs the packed addon in a real Godot .NET: in the editor, as a game and as an export. `make test-godot-real` packs it first.
# $GODOT names an editor program, or a folder that tools/build-godot.sh has filled. Without it, one is built in $AURA_TOOLS.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/quiet-dotnet.sh
source tools/quiet-dotnet.sh
root=$PWD version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)

fail() { echo "FAILED: $1" >&2 && exit 1; }

if [[ -z ${GODOT:-} ]]; then
  GODOT=${AURA_TOOLS:-.tools}/godot
  tools/build-godot.sh "$GODOT"
fi
if [[ -f $GODOT/env.sh ]]; then
  # shellcheck source=/dev/null
  source "$GODOT/env.sh"
  GODOT=godot
fi
editor=$(realpath "$(command -v "$GODOT")" 2>/dev/null) || fail "\$GODOT is '$GODOT', which is neither a program nor a build's folder"
release=$("$editor" --headless --version | tail -n 1)
[[ $release == *.mono.* ]] || fail "Godot $release has no C#; name the .NET edition"
# With none beside the editor, Godot uses the export templates that are installed.
template=$(dirname "$editor")/template
[[ -e $template ]] || template=''

scratch=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$scratch"' EXIT
export NUGET_PACKAGES=$scratch/.nuget NuGetAudit=false
unset LD_LIBRARY_PATH DYLD_LIBRARY_PATH

# Runs a command that must print a line, and no error from Aura, C# or a script:  expect LINE COMMAND...
expect() {
  if ! timeout 600 "${@:2}" >"$scratch/log" 2>&1 || ! grep -Fx "$1" "$scratch/log" ||
    grep -Eiq '\[aura\]|exception|SCRIPT ERROR|failed to (unload|build|create an autoload|instantiate)' "$scratch/log"; then
    cat "$scratch/log" && fail "${*:2}"
  fi
}

in_editor() { expect "$1: passed" env AURA_CHECK="$1" "$editor" --headless --editor --path .; }

# Each frame lasts exactly a tenth of a second, so the results do not depend on the machine's speed.
play() { printf '%s ' "$1" && expect 'game: passed' "${@:2}" --headless --fixed-fps 10; }

cp -R tests/packages/godot-real "$scratch/game"
cp bindings/csharp/Tests/Expect.cs "$scratch/game"
cd "$scratch/game"
cmake -E tar xf "$root/build/packages/aura-godot-$version.zip"
awk '/^```/ { inside = /csharp/; next } inside' addons/aura/README.md >Counter.cs
# 4.6.stable is the package 4.6.0.
sdk=$(sed -E 's/^([0-9]+\.[0-9]+)\.[a-z].*/\1.0/; s/^([0-9]+\.[0-9]+\.[0-9]+).*/\1/' <<<"$release")
sed "s/@SDK@/$sdk/" Game.csproj.in >Game.csproj
sed "s|@TEMPLATE@|$template|" export_presets.cfg.in >export_presets.cfg
echo "<configuration><packageSources><add key=\"editor\" value=\"$(dirname "$editor")/GodotSharp/Tools/nupkgs\"/></packageSources></configuration>" \
  >nuget.config

echo "Godot $release:"
msbuild build Game.csproj
in_editor enable
play debug "$editor" --path .
in_editor reload

mkdir "$scratch/export"
timeout 600 "$editor" --headless --path . --export-release Linux "$scratch/export/game" >"$scratch/log" 2>&1 ||
  { cat "$scratch/log" && fail "the export"; }
cd "$scratch/export"
rm -r "$scratch/game"
play exported ./game
