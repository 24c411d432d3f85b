#!/bin/sh
# Takes every card that cannot bust the hand. A soft total is negative, so it is below 12 too.

while read -r word total _; do
    case $word in
    'bet?') echo 1 ;;
    'insurance?' | 'surrender?') echo no ;;
    'play?') if [ "$total" -lt 12 ]; then echo hit; else echo stand; fi ;;
    bye) exit ;;
    esac
done
