#!/usr/bin/env bash
# Takes the manual's pictures from the release build. Needs xvfb, xdotool and imagemagick.
set -euo pipefail
[ -n "${ON_OWN_DISPLAY:-}" ] || ON_OWN_DISPLAY=1 exec xvfb-run --auto-servernum --server-args="-screen 0 1440x860x24" "$0"
cd "$(dirname "$0")/.."
settings=$(mktemp -d)
trap 'rm -rf "$settings"' EXIT

# shoot NAME STEPS [ARGUMENT...]: opens the sample, and lets xdotool take each line of STEPS.
shoot() {
  XDG_CONFIG_HOME=$settings target/release/dryread --demo --cores 4 "${@:3}" &
  xdotool search --sync --onlyvisible --name '^dryread$' windowmove 0 0 windowfocus --sync sleep 2
  while read -r step; do
    [ -z "$step" ] || xdotool $step
    sleep 1
  done <<<"$2"
  xdotool mousemove 700 845 sleep 1
  import -window root -strip "PNG24:docs/$1.png"
  kill $!
  wait $! || true
}

shoot overview ""
shoot plan "mousemove 1000 334 click 1" --view plan --conf spark.sql.files.maxPartitionBytes=4k
shoot table "mousemove 120 326 click 1
mousemove 1065 710 click 1"
shoot cluster "mousemove 560 226 click 1" --view cluster
shoot lesson "key ctrl+k
type position
key Return
mousemove 1122 180 click 1"
