#!/bin/sh
# A whole match on a scratch file, with each of the six commands and its answer.
set -eu
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
export SMARTERMIND_DB="$folder/demo.db"

as() {
  export SMARTERMIND_PLAYER="$1"
  shift
  printf '\n%s$ smartermind %s\n' "$SMARTERMIND_PLAYER" "$*"
  smartermind "$@"
}

as alice new bob
as bob accept
echo PRBG | as alice setcode # Without the pipe, it asks for the code and does not show it.
echo OYPB | as bob setcode
as alice guess RGBY
as bob guess red green blue yellow
as alice guess BYOP
as bob status
as alice guess OYPB
as bob giveup --yes
