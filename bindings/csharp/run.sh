#!/usr/bin/env bash
# Builds and runs the C# layer's programs:  run.sh dotnet|mono|example|server|duel|guides|bench|compat|freeze|lint [PART OF A TEST'S NAME]
# $AURA_LIBRARY_DIR holds the shared library. `make test-csharp` and its kin supply that, and the tools.
set -euo pipefail
cd "$(dirname "$0")/../.."

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
here=bindings/csharp out=$PWD/build/csharp
export AURA_SOURCES=$PWD/$here/Aura AURA_LAYOUT=$out/layout.txt
mkdir -p "$out"

# The SDK's programs end before profile-guided compilation can repay its cost.
sdk() { DOTNET_TieredPGO=0 DOTNET_gcServer=0 dotnet "$@"; }

# build PROJECT [OPTION...]
build() {
  sdk build "$here/$1" --configuration Release --disable-build-servers --verbosity quiet -maxCpuCount:1 "${@:2}" \
    >"$out/build.log" || { cat "$out/build.log" && false; }
}

with_library() { LD_LIBRARY_PATH=$1 DYLD_LIBRARY_PATH=$1 "${@:2}"; }

with_aura() { with_library "$(cd "${AURA_LIBRARY_DIR:?name the folder that has the shared library}" && pwd)" "$@"; }

# Runs the tests, and then checks that an old library and a missing one are refused: suite COMMAND...
suite() {
  awk -f $here/Tests/layout.awk include/aura.h | "${CC:-cc}" -Iinclude -x c - -o "$out/layout"
  "$out/layout" >"$AURA_LAYOUT"
  with_aura "$@" ${filter:+"$filter"}
  with_aura "$@" --allocator

  local library=libaura.so
  [[ $OSTYPE != darwin* ]] || library=libaura.dylib
  mkdir -p "$out/old"
  echo 'unsigned aura_version(void) { return 9; } const char *aura_version_string(void) { return "0.0.9"; }' |
    "${CC:-cc}" -shared -fPIC -x c - -o "$out/old/$library"
  with_library "$out/old" "$@" --refused 'is version 0.0.9'
  with_library "$out" "$@" --refused 'could not be loaded'
}

csc() {
  local home
  home=$(dotnet --list-sdks | sed -n 's/^\(10\.[^ ]*\) \[\(.*\)\]$/\2\/\1/p' | tail -n 1)
  sdk "$home/Roslyn/bincore/csc.dll" -nologo -nostdlib -noconfig -warnaserror "$@"
}

# Unity's language level, against Mono's class library alone: compile FOLDER OPTION...
compile() {
  local sources=()
  while read -r source; do sources+=("$source"); done < <(find "$here/$1" -name '*.cs' | sort)
  csc -langversion:9 -unsafe -optimize -reference:"$MONO_PATH/mscorlib.dll" "${@:2}" "${sources[@]}"
}

# As a Unity iOS player compiles it, among a game's own types. The layer's `using`s are inside its namespaces, where
# those types cannot hide them.
compile_in_a_game() {
  cat >"$out/game.cs" <<'END'
namespace AOT { class MonoPInvokeCallbackAttribute : System.Attribute { public MonoPInvokeCallbackAttribute(System.Type t) { } } }
class Action { } class Task { } class Role { } class Callback { } class Version { } class Engine { }
END
  compile Aura -target:library -define:'UNITY_5_3_OR_NEWER;UNITY_IOS' -out:"$out/game.dll" "$out/game.cs"
  grep -q __Internal "$out/game.dll" || { echo "run.sh: an iOS player would not import from __Internal" >&2 && false; }
}

ahead_of_time() { mono --aot=full "$MONO_PATH/$1" >"$out/aot.log" 2>&1 || { tail "$out/aot.log" && false; }; }

# Runs each page's "```csharp Program.cs" block, which must print what the page shows below "$ dotnet run". It calls the
# compiler with a new console project's settings, because a project for each page would take several times as long.
guides() {
  local folder=$out/guides runtime pages page
  runtime=$(dotnet --list-runtimes | sed -n 's/^Microsoft.NETCore.App \(10\.[^ ]*\) \[\(.*\)\]$/\2\/\1/p' | tail -n 1)
  mkdir -p "$folder" && cp "$out/bin/Aura/release/Aura.Runtime.dll" "$folder"
  printf -- '-reference:"%s"\n' "$runtime"/System.*.dll "$folder/Aura.Runtime.dll" >"$folder/references"
  printf 'global using %s;\n' System System.{Collections.Generic,IO,Linq,Threading,Threading.Tasks} >"$folder/Usings.cs"
  echo '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"10.0.0"}}}' >"$folder/Program.runtimeconfig.json"
  pages=$(grep -l '^```csharp Program.cs$' docs/*.md)
  for page in $pages; do
    awk '/^```/ { inside = $0 == "```csharp Program.cs"; next } inside' "$page" >"$folder/Program.cs"
    awk '/^```/ { inside = 0 } inside; $0 == "$ dotnet run" { inside = 1 }' "$page" >"$folder/expected"
    if ! csc -langversion:12 -nullable:enable @"$folder/references" -out:"$folder/Program.dll" "$folder"/*.cs ||
      ! with_aura dotnet "$folder/Program.dll" 2>&1 | diff -u "$folder/expected" -; then
      echo "run.sh: the program in $page fails, or does not print what the page shows" >&2 && return 1
    fi
  done
}

filter=${2:-}
case ${1:-} in
  dotnet)
    build Tests -p:RunAnalyzers=false
    suite dotnet "$out/bin/Tests/release/Aura.Tests.dll"
    ;;
  example)
    build Example
    with_aura dotnet "$out/bin/Example/release/Example.dll"
    ;;
  server)
    build Server -p:RunAnalyzers=false
    with_aura dotnet "$out/bin/Server/release/Server.dll"
    ;;
  duel)
    build Duel -p:RunAnalyzers=false
    with_aura dotnet "$out/bin/Duel/release/Duel.dll"
    ;;
  guides)
    build Aura -p:RunAnalyzers=false
    guides
    ;;
  mono)
    export MONO_PATH=$out/mono
    corlib=$(dirname "$(command -v mono)")/../lib/mono/4.5/mscorlib.dll
    if [[ ! -e $MONO_PATH/ready ]] || ! cmp -s "$corlib" "$MONO_PATH/mscorlib.dll"; then
      rm -rf "$MONO_PATH" && mkdir -p "$MONO_PATH" && cp "$corlib" "$MONO_PATH"
      ahead_of_time mscorlib.dll
      touch "$MONO_PATH/ready"
    fi
    compile Aura -target:library -out:"$MONO_PATH/Aura.Runtime.dll"
    compile_in_a_game
    compile Tests -reference:"$MONO_PATH/Aura.Runtime.dll" -out:"$MONO_PATH/Aura.Tests.exe"
    ahead_of_time Aura.Runtime.dll
    ahead_of_time Aura.Tests.exe
    suite mono --full-aot "$MONO_PATH/Aura.Tests.exe"
    ;;
  bench)
    build Benchmark -p:RunAnalyzers=false
    with_aura dotnet "$out/bin/Benchmark/release/Benchmark.dll"
    ;;
  compat)
    build ../../tests/compat -p:RunAnalyzers=false
    with_aura dotnet "$out/bin/Compat/release/Compat.dll"
    ;;
  freeze)
    build ../../tools/freeze/csharp -p:RunAnalyzers=false
    dotnet "$out/bin/Freeze/release/Freeze.dll" "$2"
    ;;
  lint)
    sdk format $here/Aura.slnx --verify-no-changes
    ;;
  *) echo "run.sh: there is no job '${1:-}'; choose from dotnet, mono, example, server, duel, guides, bench, compat, freeze and lint" >&2 && exit 2 ;;
esac
