"""One player's questions: what was typed, to numbers and a worded `Sheet`. The command and the page both show those."""
