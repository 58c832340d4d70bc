"""A referee for games that pbem has no rules for: dice, cards and secrets. See docs/table.md."""
