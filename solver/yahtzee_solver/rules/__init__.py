"""What a game is: its dice, its boxes and its bonuses, and the files that state them."""
