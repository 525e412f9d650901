#!/usr/bin/env bash
# The action's last step. Tiebreak never fetches, so this gets the history that a checkout left out.
set -euo pipefail

fail() {
  echo "::error title=Tiebreak::$1"
  exit 2
}

fetch() {
  git fetch --quiet --no-tags --no-recurse-submodules "$@" ||
    fail "Cannot fetch the base commit. Give actions/checkout 'fetch-depth: 0'."
}

has() { git rev-parse --quiet --verify "$1^{commit}" >/dev/null; }

[ -n "$BASE" ] || fail "This event has no pull request. Name a commit in the input 'base'."
cd -- "$FOLDER" || fail "The input 'path' names no folder."
head=$(git rev-parse --verify HEAD) || fail "Run actions/checkout before this action."

if [[ ${GITHUB_REF:-} == refs/pull/*/merge && $head == "${GITHUB_SHA:-}" && $BASE == "$PULL_BASE" ]]; then
  # GitHub has merged it into the base branch as that is now, which may be later than the event says.
  has HEAD~1 || fetch --depth=2 origin "$head"
  base=$(git rev-parse HEAD~1)
else
  [ "$(git rev-parse --is-shallow-repository)" = false ] || fetch --unshallow origin "$head"
  has "$BASE" || { fetch -- origin "$BASE" && BASE=FETCH_HEAD; }
  base=$(git merge-base HEAD "$BASE") || fail "The base has no history in common with this commit."
fi

if git config --get-regexp '^remote\..*\.promisor$' >/dev/null; then
  # A partial clone fetches what a diff needs.
  git log --first-parent -m --shortstat "$base..HEAD" >/dev/null
fi

programs=$RUNNER_TEMP/tiebreak/bin
[ -d "$programs" ] || programs=$RUNNER_TEMP/tiebreak/Scripts
exec "$programs/tiebreak" check --format github --since "$base" --baseline "$base" --fail-on "$FAIL_ON"
