"""Every fixed format: keys, signatures, envelopes, entries, tree, checkpoints, seals, dice."""
