"""The files of an export."""

LOG = "log.jsonl"
CHECKPOINT = "checkpoint"
OPENINGS = "openings.jsonl"
