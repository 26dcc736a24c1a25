#!/usr/bin/env bash
# Tests the packages as their users get them, outside the checkout:  run.sh pack LIBRARY_FOLDER | nuget | unity | godot | lint
# `make test-packages` supplies the tools, and runs `pack` first.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/quiet-dotnet.sh
source tools/quiet-dotnet.sh

root=$PWD here=$PWD/tests/packages out=$PWD/build/packages host=$(tools/rid.sh)
expect=$root/bindings/csharp/Tests/Expect.cs
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)
sdk=$(dotnet --version)
scratch=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$scratch"' EXIT
export NUGET_PACKAGES=$scratch/.nuget NuGetAudit=false UseAppHost=false TreatWarningsAsErrors=true
unset LD_LIBRARY_PATH DYLD_LIBRARY_PATH
cd "$scratch"
echo "<configuration><packageSources><clear/><add key=\"feed\" value=\"$out\"/></packageSources></configuration>" >nuget.config

fail() { echo "FAILED: $1" >&2 && exit 1; }

# Each platform's library must be in its own folder: has_libraries PREFIX [SUFFIX]
has_libraries() {
  local rid
  for rid in "$host" linux-arm64 win-x64; do diff -r -x '*.meta' "$out/native/$rid" "$1/$rid/${2:-}"; done
}

# The first block of C# on a page, which is its quick start.
quick_start() { awk '/^```/ { if (inside) exit; inside = /csharp/; next } inside { print; found = 1 } END { exit !found }' "$1"; }

pack() {
  rm -rf "$out" && mkdir -p "$out"/native/{"$host",linux-arm64,win-x64}
  # Other platforms' libraries take minutes to build, so a line of text shows where each would go.
  echo linux-arm64 >"$out/native/linux-arm64/libaura.so"
  echo win-x64 >"$out/native/win-x64/aura.dll"
  if [[ $host == osx-* ]]; then cp "$1/libaura.dylib" "$out/native/$host"; else cp "$1/libaura.so" "$out/native/$host"; fi
  # shellcheck disable=SC2046 # A list of platforms.
  "$root/tools/pack.sh" "$out" "$out/native" $(ls "$out/native")
}

nuget() {
  local framework=net${sdk%.*}
  cp -R "$here/nuget" .
  msbuild build nuget -p:Framework="$framework" --output bin
  dotnet bin/Consumer.dll | grep -Fx "$framework: Aura $version, 60 ticks in 30 frames" || fail "the consumer's frames"
  has_libraries bin/runtimes native
}

check_metas() {
  local path rid target
  while read -r path; do
    grep -Eqx 'guid: [0-9a-f]{32}' "$path.meta" || fail "$path has no GUID"
    [[ ! -d $path ]] || grep -qx 'folderAsset: yes' "$path.meta" || fail "$path is not marked as a folder"
  done < <(find package -mindepth 1 ! -name '*.meta' ! -name '*~')
  [[ ! -e package/Samples~.meta ]] || fail "a folder that Unity ignores has a .meta"
  [[ -z $(grep -rh --include '*.meta' '^guid: ' package | sort | uniq -d) ]] || fail "two files share a GUID"
  # Users' assembly definitions and scenes hold these.
  grep -qx 'guid: dbaf0531cffe9768810f7c0ae7ba7311' package/Runtime/Aura.Runtime.asmdef.meta || fail "the assembly's GUID changed"
  grep -qx 'guid: 68d1147a970b55c95a99611f8fd28ccf' package/Samples~/Orbit/Orbit.cs.meta || fail "the sample's GUID changed"
  while read -r rid target; do
    grep -B2 'enabled: 1' "package/Plugins/$rid"/*.meta | sed -n 's/^ *[A-Z][A-Za-z]*: //p' | xargs | grep -qx "$target" ||
      fail "$rid is not enabled for $target alone"
  done <<<$'win-x64 Editor Win64\nlinux-arm64 EmbeddedLinux'
}

# C# 9, against Mono's class library alone.
compile() {
  dotnet "$(dotnet --list-sdks | sed -n "s/^$sdk \[\(.*\)\]$/\1/p")/$sdk/Roslyn/bincore/csc.dll" -nologo -nostdlib -noconfig \
    -langversion:9 -warnaserror -reference:"$(dirname "$(command -v mono)")/../lib/mono/4.5/mscorlib.dll" "$@"
}

# compile_package DEFINES OPTION...
compile_package() {
  compile -target:library -unsafe -out:Aura.Runtime.dll -define:"UNITY_5_3_OR_NEWER;$1" -reference:UnityEngine.dll "${@:2}" \
    -recurse:'package/Runtime/*.cs'
}

# compile_game DEFINES OPTION...
compile_game() {
  compile_package "$@"
  compile -out:Game.exe -define:"$1" -reference:UnityEngine.dll,Aura.Runtime.dll "${@:2}" \
    "$here/unity/Game.cs" "$expect" Counter.cs package/Samples~/Orbit/Orbit.cs
}

unity() {
  tar xzf "$out/com.aura.runtime-$version.tgz"
  grep -Fq "\"version\": \"$version\"" package/package.json || fail "package.json is not version $version"
  [[ -d package/$(sed -n 's/.*"path": "\(.*\)"/\1/p' package/package.json) ]] || fail "package.json names no sample"
  grep -q '"allowUnsafeCode": true' package/Runtime/Aura.Runtime.asmdef || fail "the layer needs unsafe code"
  has_libraries package/Plugins
  check_metas
  quick_start package/README.md >Counter.cs

  local plugins=$scratch/package/Plugins/$host
  compile -target:library -out:UnityEngine.dll "$here/unity/UnityEngine.cs"
  compile -target:library -out:UnityEditor.dll "$here/unity/UnityEditor.cs"
  echo 'Unity editor, building for iOS:'
  compile_game 'UNITY_EDITOR;UNITY_IOS;ENABLE_PROFILER' -reference:UnityEditor.dll
  LD_LIBRARY_PATH=$plugins DYLD_LIBRARY_PATH=$plugins mono Game.exe
  echo 'Unity player for iOS, with the library inside the program:'
  compile_game UNITY_IOS
  grep -q __Internal Aura.Runtime.dll || fail "an iOS player does not use __Internal"
  LD_PRELOAD=$(echo "$plugins"/*.so) DYLD_INSERT_LIBRARIES=$(echo "$plugins"/*.dylib) mono Game.exe
  compile_package 'UNITY_WEBGL;DEVELOPMENT_BUILD;ENABLE_PROFILER'
  grep -q ProfilerMarker Aura.Runtime.dll || fail "a development build has no profiler markers"
  grep -q __Internal Aura.Runtime.dll || fail "a WebGL player does not use __Internal"
}

export_game() { msbuild publish Game --configuration Debug --runtime "$1" --self-contained false --output "export/$1"; }

godot() {
  cp -R "$here"/godot/* .
  cp "$expect" Game
  cmake -E chdir Game cmake -E tar xf "$out/aura-godot-$version.zip"
  local addon=Game/addons/aura
  grep -Fqx "version=\"$version\"" $addon/plugin.cfg || fail "plugin.cfg is not version $version"
  [[ -f Game/$(sed -n 's|.*"res://\(.*\)".*|\1|p' $addon/plugin.gd) ]] || fail "the autoload's script is missing"
  has_libraries $addon/native
  quick_start $addon/README.md >Game/Counter.cs

  msbuild build GodotSharp --output engine
  msbuild build Game --output editor
  echo 'Godot editor, across a reload:'
  dotnet engine/GodotSharp.dll "$scratch/editor/Game.dll" "$scratch/Game"
  export_game "$host"
  export_game win-x64
  cmp export/win-x64/aura.dll "$out/native/win-x64/aura.dll"
  ! export_game linux-arm >refused || fail "an export with no library went through"
  grep -q 'no native library for linux-arm;' refused || fail "$(cat refused)"
  local missing_mac=osx-x64
  [[ $host != osx-x64 ]] || missing_mac=osx-arm64
  ! export_game "$missing_mac" >refused || fail "a macOS export with no library went through"
  grep -q 'needs both osx-x64 and osx-arm64' refused || fail "$(cat refused)"
  rm -r Game
  echo 'Godot export:'
  dotnet engine/GodotSharp.dll "$scratch/export/$host/Game.dll"
}

# These files are in no project that can be loaded here, so they are checked as a folder.
lint() {
  cp -R "$root/bindings/unity" "$root/bindings/godot" "$here" .
  dotnet format whitespace --folder --verify-no-changes
}

case ${1:-} in
  pack | nuget | unity | godot | lint) "$@" ;;
  *) echo "run.sh: there is no job '${1:-}'; choose from pack, nuget, unity, godot and lint" >&2 && exit 2 ;;
esac
