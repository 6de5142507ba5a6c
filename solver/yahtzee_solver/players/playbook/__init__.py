"""A strategy as a player: its words, its file and its moves. `strategy/` finds and measures one."""
