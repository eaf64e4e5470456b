"""The few things that players can say at a table. There is no free text to moderate."""

REACTIONS = {
    "hello": "Hello!",
    "good-luck": "Good luck!",
    "nice": "Nice one!",
    "oops": "Oops!",
    "so-close": "So close!",
    "good-game": "Good game!",
}
REACTION_GAP_S = 2
