"""Games: the contract that a ruleset keeps, the runner that drives it, and the rulesets."""
