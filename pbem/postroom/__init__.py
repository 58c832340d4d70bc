"""The unattended judge: fetch, answer, remind, run what is due, and send."""
