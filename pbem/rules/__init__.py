"""Games: the runner that drives any ruleset, and our own three. `pbem.kit` has the contract."""
