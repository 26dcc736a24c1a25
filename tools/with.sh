#!/usr/bin/env bash
# Runs a command with the tools that it needs:  tools/with.sh SUITE TOOL... -- COMMAND [ARGUMENT...]
#
# A tool that the machine lacks is installed from conda-forge into $AURA_TOOLS (default .tools/), or from apt when
# this already runs as root. If neither works the suite is skipped, which with CI=true is a failure.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
folder=${AURA_TOOLS:-$(dirname "$here")/.tools}
[[ $folder == /* ]] || folder=$PWD/$folder
# shellcheck source=tools/table.sh
source "$here/table.sh"

usage() {
  echo "with.sh: $1; usage: tools/with.sh SUITE TOOL... -- COMMAND [ARGUMENT...]" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

prepend() { export "$1=$2${!1:+:${!1}}"; }

# Puts what was installed in $prefix where the command will look for it.
activate() {
  case $use in
    programs) prepend PATH "$prefix/bin" ;;
    headers) prepend CPLUS_INCLUDE_PATH "$prefix/include" ;;
    library) prepend PKG_CONFIG_PATH "$prefix/lib/pkgconfig" ;;
    sysroot) AURA_SYSROOT=$(echo "$prefix"/*/sysroot) && export AURA_SYSROOT ;;
    dotnet)
      prepend PATH "$prefix/lib/dotnet"
      export DOTNET_ROOT=$prefix/lib/dotnet
      ;;
  esac
}

works() { (eval "$probe") >/dev/null 2>&1 </dev/null; }

# The marker tells a finished installation from an interrupted one.
found() { works || { [[ -e $prefix/.installed ]] && (activate && works) && activate; }; }

# Runs an installer quietly, and shows the end of its output if it fails.
attempt() {
  echo "with.sh: installing $tool for $suite: $*" >&2
  "$@" >"$folder/$tool.log" 2>&1 </dev/null 9>&- || { tail -n 15 "$folder/$tool.log" >&2 && false; }
}

into_prefix() { rm -rf "$prefix" && attempt "$@" && touch "$prefix/.installed" && found; }

from_conda() {
  local manager
  manager=$(command -v micromamba || command -v conda) || return
  # shellcheck disable=SC2086 # A list of packages.
  [[ $conda ]] && into_prefix "$manager" create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge $conda
}

from_crate() { [[ $crate ]] && into_prefix cargo install --locked --root "$prefix" "$crate"; }

from_apt() {
  [[ $apt ]] && has apt-get && [[ $(id -u) == 0 ]] || return
  attempt apt-get update || true # The lists already there may do.
  # shellcheck disable=SC2086 # A list of packages.
  DEBIAN_FRONTEND=noninteractive attempt apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends $apt && found
}

install() {
  mkdir -p "$folder" || return
  {
    if has flock; then flock 9; fi # macOS has none.
    found || from_conda || from_crate || from_apt
  } 9>"$folder/lock"
}

advice() {
  local ways=()
  [[ -z $manual ]] || ways+=("$manual")
  [[ -z $conda ]] || ways+=("micromamba create --prefix $prefix -c conda-forge $conda && touch $prefix/.installed")
  [[ -z $crate ]] || ways+=("cargo install --locked $crate")
  [[ -z $apt ]] || ways+=("apt-get install $apt")
  printf '  %s\n' "${ways[@]}"
}

suite=${1:-}
[[ $suite && $suite != -- ]] || usage "no suite is named"
shift
tools=()
while [[ $# -gt 0 && $1 != -- ]]; do
  row "$1" || usage "tools/table.sh has no tool '$1'"
  tools+=("$1")
  shift
done
[[ $# -ge 2 ]] || usage "no command follows '--'"
shift

for tool in ${tools[@]+"${tools[@]}"}; do
  row "$tool"
  prefix=$folder/$tool
  found || install || {
    echo "SKIPPED $suite: it needs $tool. Any one of these installs it:"
    advice
    [[ ${CI:-} == true ]] || exit 0
    echo "FAILED $suite: with CI=true a skip is a failure."
    exit 1
  } >&2
done
exec "$@"
