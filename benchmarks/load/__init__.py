"""Live play under load, on Nectar Cup and on boardgame.io, driven by the same clients."""
