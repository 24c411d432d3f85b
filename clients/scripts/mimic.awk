#!/usr/bin/env -S gawk -f
# Plays as a dealer who hits soft 17. mawk needs -W interactive, or it waits for a full buffer.

function say(answer) { print answer; fflush() }

$1 == "play?"                             { say($2 >= -17 && $2 < 17 ? "hit" : "stand"); next }
$1 == "bet?"                              { say(1); next }
$1 == "insurance?" || $1 == "surrender?"  { say("no"); next }
$1 == "bye"                               { exit }
