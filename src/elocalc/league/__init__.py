"""Games and rules in, standings out: by replay, by a federation's event procedure, or by a fit."""
