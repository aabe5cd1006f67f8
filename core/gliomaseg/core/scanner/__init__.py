"""Taking studies as the scanner makes them: with skull, unaligned and unlabelled."""
