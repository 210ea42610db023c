#!/usr/bin/env bash
# Takes the manual's pictures from the release build. Needs xvfb, xdotool and imagemagick.
set -euo pipefail
[ -n "${ON_OWN_DISPLAY:-}" ] || ON_OWN_DISPLAY=1 exec xvfb-run --auto-servernum --server-args="-screen 0 1440x860x24 -noreset" "$0"
cd "$(dirname "$0")/.."
program=${DRYREAD:-$PWD/target/release/dryread}
pictures=$PWD/docs
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# shoot NAME STEPS ARGUMENT...: opens the window, and lets xdotool take each line of STEPS.
shoot() {
  XDG_CONFIG_HOME=$scratch/$1 "$program" --cores 4 "${@:3}" &
  xdotool search --sync --onlyvisible --name '^dryread$' windowmove 0 0 windowfocus --sync sleep 2
  while read -r step; do
    [ -z "$step" ] || xdotool $step
    sleep 1
  done <<<"$2"
  xdotool mousemove 700 845 sleep 1
  import -window root -strip "PNG24:$pictures/$1.png"
  kill $!
  wait $! || true
}

# month NUMBER HEADER FACTOR: invented orders.
month() {
  awk -v month="$1" -v header="$2" -v factor="$3" 'BEGIN {
    srand(month); split("Lagos Pune Milano Lima", cities); print header
    for (row = 300 + int(rand() * 60); row > 0; row--)
      printf "%d,2026-%02d-%02d,%s,%.2f\n", month * 1000 + row, month, 1 + rand() * 28, cities[int(1 + rand() * 4)], (5 + rand() * 90) * factor
  }'
}
cp -r "$pictures/../assets/sample/ledger" .
mkdir orders july
for number in 1 2 3 4 5 6; do month $number id,day,city,amount 1 >orders/2026-0$number.csv; done
month 7 id,day,town,amount 100 >july/2026-07.csv

shoot overview "" --demo
shoot plan "mousemove 1000 353 click 1" --demo --view plan --conf spark.sql.files.maxPartitionBytes=4k
shoot table "key ctrl+k
type amount
key Return" --demo
shoot cluster "mousemove 560 226 click 1" --demo --view cluster
shoot lesson "key ctrl+k
type position
key Return
mousemove 1122 180 click 1" --demo
shoot shape "key ctrl+k
type totals
key Return
key ctrl+3
mousemove 577 122 click 1" --demo
shoot compare "mousemove 800 176 click 1
type orders
key Return" july --view compare
shoot pivot "key ctrl+k
type group
key space
type city
key Return
mousemove 600 165 click 1
mousemove 620 230 click 1
mousemove 465 200 click 1" orders
shoot lines "mousemove 700 270 click 1" ledger --view lines
