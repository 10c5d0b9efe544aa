# A bot that guesses the first code that fits its markers so far.
#
#   smartermind arena first='perl examples/arena_bot.pl' hard
use strict;
$| = 1;    # flush every line

sub markers {
    my ($code, $guess) = @_;
    my $black = grep { substr($code, $_, 1) eq substr($guess, $_, 1) } 0 .. length($code) - 1;
    my $shared = grep { $code =~ s/$_// } split //, $guess;
    return $black . " " . ($shared - $black);
}

my @codes;
while (my $line = <STDIN>) {
    chomp $line;
    if (my ($pegs, $colors, $repeats) = $line =~ /^new (\d+) (\d+) (\d)/) {
        my @palette = split //, substr "RGBYOPCVMS", 0, $colors;
        @codes = ("");
        @codes = map { my $start = $_; map { $start . $_ } @palette } @codes for 1 .. $pegs;
        @codes = grep { !/(.).*\1/ } @codes unless $repeats;
    } else {
        my $guess = $codes[0];
        @codes = grep { markers($_, $guess) eq $line } @codes;
    }
    print "$codes[0]\n";
}
