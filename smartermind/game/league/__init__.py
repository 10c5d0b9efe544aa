"""A league is its entrants and its matches. Pairings, places and winners are functions of those."""
