#!/usr/bin/env bash
# Builds a headless Godot .NET editor and an export template from Debian's source package, with no NuGet feed:
#   tools/build-godot.sh FOLDER [STEP...]
# Then:  source FOLDER/env.sh; dotnet build; godot --headless --path .
# For Debian 12. It needs micromamba and python3, and root for the step `tools`. A step that is done is not repeated unless named.
set -euo pipefail
mkdir -p "${1:?name a folder}"
top=$(cd "$1" && pwd)
shift
src=$top/src mono=$top/src/modules/mono
suite=${SUITE:-forky}

step_tools() {
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends clang-19 mold pkgconf dpkg-dev \
    libbrotli-dev libfreetype-dev libmbedtls-dev libpcre2-dev libpng-dev libzstd-dev zlib1g-dev
  python3 -m venv "$top/venv"
  "$top/venv/bin/pip" install -q scons
  micromamba create -q -y -p "$top/sdk" -c conda-forge dotnet-sdk=8
}

# A private apt state, so that the machine never sees the other suite.
step_source() {
  local mirror apt=$top/apt
  # shellcheck disable=SC2016 # apt expands it.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [[ $mirror ]] || { echo "apt knows no Debian mirror; run apt-get update" && false; }
  rm -rf "$apt" "$src"
  mkdir -p "$apt"/{lists/partial,cache,empty}
  cd "$apt"
  touch status
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >sources.list
  local options=(-qq -o "Dir::Etc::sourcelist=$apt/sources.list" -o "Dir::Etc::sourceparts=$apt/empty" -o "Dir::Cache=$apt/cache"
    -o "Dir::State::lists=$apt/lists" -o "Dir::State::status=$apt/status")
  apt-get "${options[@]}" update
  apt-get "${options[@]}" source --download-only godot
  dpkg-source -x godot_*.dsc "$src"
  # Debian 12's zstd.h does not include it yet.
  sed -i 's|^#include <zstd.h>|&\n#include <zstd_errors.h>|' "$src/core/io/delta_encoding.cpp"
}

# Debian strips the certificates, whose file must exist, and mbedtls, whose system copy only the module can use.
compile() {
  cd "$src"
  install -D /dev/null thirdparty/certs/ca-bundle.crt
  "$top/venv/bin/scons" -j"$(nproc)" platform=linuxbsd use_llvm=yes CC=clang-19 CXX=clang++-19 linker=mold \
    optimize=none debug_symbols=no scu_build=yes scu_limit=32 warnings=no progress=no use_static_cpp=no engine_update_check=no \
    {vulkan,opengl3,x11,wayland,alsa,pulseaudio,dbus,speechd,udev,accesskit,sdl}=no \
    modules_enabled_by_default=no module_{mono,freetype,text_server_fb,godot_physics_2d,mbedtls}_enabled=yes \
    builtin_{brotli,certs,freetype,libpng,mbedtls,pcre2,zlib,zstd}=no system_certs_path=/etc/ssl/certs/ca-certificates.crt "$@"
}

# Without fontconfig or 3D physics, each start prints errors or a warning.
step_native() {
  compile target=editor module_{gdscript,svg,regex,godot_physics_3d}_enabled=yes
  cd bin && ln -sf godot.linuxbsd.editor.*.mono godot
}

step_glue() {
  godot --headless --generate-mono-glue "$mono/glue"
}

# Each package reference becomes the SDK's own copy of that assembly. The two that it lacks, for Rider and for choosing among
# solution files, are cut from GodotTools, without which the editor crashes at its start.
step_unpackage() {
  cd "$mono"
  python3 -c 'from build_scripts import build_assemblies as b; b.generate_sdk_package_versions()'
  find . -name '*.csproj' -exec sed -i -e '/<PackageReference .*\/>/d' -e 's/>netstandard2.0</>net8.0</' \
    -e 's/Microsoft.Build.NoTargets[^"]*/Microsoft.NET.Sdk/' {} +
  sed -i '/<Reference .*MSBuildToolsPath/d' {glue,editor}/*/*/*.csproj
  # refer PROJECT IS_COPIED ASSEMBLY...
  refer() {
    local name
    for name in "${@:3}"; do
      sed -i "s|^</Project>|<ItemGroup><Reference Include=\"\$(MSBuildToolsPath)/$name.dll\" Private=\"$2\" /></ItemGroup>\n&|" "$1"
    done
  }
  local roslyn=(Roslyn/bincore/Microsoft.CodeAnalysis{,.CSharp}) format=DotnetTools/dotnet-format tools=editor/GodotTools/GodotTools
  refer glue/GodotSharp/Godot.SourceGenerators.Internal/*.csproj false "${roslyn[@]}"
  refer editor/Godot.NET.Sdk/Godot.SourceGenerators/*.csproj false "${roslyn[@]}" \
    $format/{Microsoft.CodeAnalysis.Workspaces,System.Composition.AttributedModel}
  refer $tools.BuildLogger/*.csproj false Microsoft.Build.Framework
  refer $tools.IdeMessaging/*.csproj true Newtonsoft.Json
  refer $tools.ProjectEditor/*.csproj false Microsoft.Build{,.Framework} NuGet.Frameworks $format/Microsoft.Build.Locator
  refer $tools/*.csproj false Microsoft.Build{,.Framework}
  refer $tools/*.csproj true "${roslyn[@]}" Newtonsoft.Json NuGet.Frameworks $format/Microsoft.Build.Locator

  sed -i -e '/using JetBrains/d' -e '/\[UsedImplicitly\]/d' $tools/*.cs
  sed -i -e '/SolutionPersistence/d' -e '/ISolutionSerializer/,/^            }/c\matchingSolutions.Add(solutionFilePath); }' \
    $tools/Internals/GodotSharpDirs.cs
  rm -f $tools/Ides/Rider/*.cs
  cat >$tools/Ides/Rider/None.cs <<'END'
namespace GodotTools.Ides.Rider;

static class RiderPathManager
{
    internal const string EditorPathSettingName = "dotnet/editor/editor_path_optional";
    internal static void InitializeIfNeeded(ExternalEditorId editor) { }
    internal static void OpenFile(ExternalEditorId editor, string solution, string script, int line, int column) { }
}
END
}

step_managed() {
  cd "$mono"
  build() { dotnet build "$@" -c Debug --disable-build-servers -m:1 -v quiet -p:RunAnalyzers=false -p:NoWarn=1591; }
  build glue/GodotSharp/GodotSharp.sln
  mkdir -p "$src/bin/GodotSharp/Api/Debug"
  cp glue/GodotSharp/GodotSharp{,Editor}/bin/Debug/GodotSharp*.{dll,pdb,xml} \
    glue/GodotSharp/GodotPlugins/bin/Debug/net8.0/GodotPlugins.{dll,pdb,runtimeconfig.json} "$src/bin/GodotSharp/Api/Debug"
  build editor/Godot.NET.Sdk/Godot.NET.Sdk
  build editor/GodotTools/GodotTools -p:SolutionDir="$mono/editor/GodotTools"
  cp "$src"/bin/GodotSharp/Tools/nupkgs/*.nupkg "$top/feed"
}

# For exports: give src/bin/template as a preset's custom_template/release.
step_template() {
  compile target=template_release disable_{3d,advanced_gui,navigation_2d}=yes
  cd bin && ln -sf godot.linuxbsd.template_release.*.mono template
}

# For exports, which are self-contained: the runtime pack that NuGet would supply, made of the SDK's own runtime.
step_runtime() {
  local rid=linux-x64 shared=("$DOTNET_ROOT"/shared/Microsoft.NETCore.App/*) file
  local pack=$DOTNET_ROOT/packs/Microsoft.NETCore.App.Runtime.$rid/${shared[0]##*/}
  mkdir -p "$pack"/{data,runtimes/$rid/{lib/net8.0,native}}
  cd "$pack"
  cp "${shared[0]}"/*.dll runtimes/$rid/lib/net8.0
  cp "${shared[0]}"/*.so "$DOTNET_ROOT"/host/fxr/*/libhostfxr.so runtimes/$rid/native
  {
    echo '<FileList>'
    for file in runtimes/"$rid"/lib/net8.0/*; do echo "<File Type=\"Managed\" Path=\"$file\" />"; done
    for file in runtimes/"$rid"/native/*; do echo "<File Type=\"Native\" Path=\"$file\" />"; done
    echo '</FileList>'
  } >data/RuntimeList.xml
}

# A home of its own holds the editor's settings, and a NuGet configuration whose only source is the packages built here.
mkdir -p "$top"/{logs,home/.nuget/NuGet} "$top/feed"
cat >"$top/home/.nuget/NuGet/NuGet.Config" <<END
<configuration><packageSources><clear /><add key="godot" value="$top/feed" /></packageSources></configuration>
END
cat >"$top/env.sh" <<END
export DOTNET_ROOT="$top/sdk/lib/dotnet" DOTNET_CLI_HOME="$top/home" PATH="$src/bin:$top/sdk/lib/dotnet:\$PATH"
export XDG_CONFIG_HOME="$top/home/config" XDG_DATA_HOME="$top/home/data" XDG_CACHE_HOME="$top/home/cache"
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 NuGetAudit=false
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false DisableTransitiveFrameworkReferenceDownloads=true GODOT_SILENCE_ROOT_WARNING=1
END

steps=("$@")
(($#)) || steps=(tools source native glue unpackage managed template runtime)
for step in "${steps[@]}"; do
  (($#)) || [[ ! -e $top/logs/$step.done ]] || continue
  TIMEFORMAT="$step: %0R s wall, %0U + %0S s CPU"
  time { (
    trap 'tail -n 30 "$top/logs/$step.log" >&3' ERR
    set -E
    # shellcheck source=/dev/null
    [[ $step == tools ]] || source "$top/env.sh"
    "step_$step"
  ) 3>&2 >"$top/logs/$step.log" 2>&1; }
  touch "$top/logs/$step.done"
done
