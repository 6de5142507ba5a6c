"""What Yahtzee is: dice, rules, states, scorecards and their notation. Knows of no solver."""
