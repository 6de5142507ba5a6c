"""The page that `yahtzee serve` shows, and its JSON API."""
