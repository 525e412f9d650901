#!/usr/bin/env bash
# Installs what the editor tests drive, unless it is there already: code-server, Neovim, Helix, tmux,
# the newest Python and one that is too old from conda-forge into .tools/, and Debian's Chromium.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
  echo "$1" >&2
  exit 1
}

# from_conda FOLDER NAME=VERSION...
from_conda() {
  local prefix="$PWD/.tools/$1" package conda
  shift
  for package in "$@"; do
    compgen -G "$prefix/conda-meta/${package/=/-}*.json" >/dev/null && continue
    conda=$(command -v micromamba || command -v mamba || command -v conda) ||
      fail "Install micromamba, mamba or conda: the tests get their editors from conda-forge."
    rm -rf "$prefix"
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
    return
  done
}

from_conda code-server code-server=4.114.0
from_conda editors nvim=0.12 helix=25.07 tmux=3
from_conda old-python python=3.9
from_conda new-python python=3.15

if ! command -v chromium >/dev/null; then
  if ! command -v apt-get >/dev/null || ((EUID != 0)); then
    fail "Put chromium on PATH. On Debian: sudo apt-get install chromium"
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
    chromium fonts-dejavu-core
fi
