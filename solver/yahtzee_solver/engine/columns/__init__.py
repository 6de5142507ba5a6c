"""Cards with columns: an exact turn, played for a learnt value or for the exact endgame."""
