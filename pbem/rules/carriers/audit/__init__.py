"""What an auditor can check from the public log."""
