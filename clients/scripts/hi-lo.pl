#!/usr/bin/env perl
# Counts Hi-Lo, bets 5 when the running count is above 5, and plays a short basic strategy.
# It must see the cards, so give `blackjack` --verbose.
use strict;
use warnings;

$| = 1;
my $count = 0;
my %legal;

sub move {
    my ($total, $upcard) = @_;
    my $weak = $upcard > 0 && $upcard <= 6;
    return 'split'  if $legal{split}  && ($total == -12 || $total == 16);
    return 'double' if $legal{double} && ($total == 11 || $total == 10 && abs($upcard) < 10);
    return 'stand'  if !$legal{hit} || $total <= -18 || $total >= ($weak ? 13 : 17);
    return 'hit';
}

while (my $line = <STDIN>) {
    my ($word, @rest) = split ' ', $line;
    if    ($word =~ /^card_/)    { $count += ($_ =~ /^[2-6]/) - ($_ =~ /^[TJQKA]/) for grep { /[CDHS]$/ } @rest }
    elsif ($word eq 'shuffling') { $count = 0 }
    elsif ($word eq 'options')   { %legal = map { $_ => 1 } @rest }
    elsif ($word eq 'bet?')      { print $count > 5 ? 5 : 1, "\n" }
    elsif ($word eq 'play?')     { print move(@rest), "\n" }
    elsif ($word =~ /\?$/)       { print "no\n" }
    elsif ($word eq 'bye')       { last }
}
