"""Training the networks that find the brain, its pose and its sequence in one scan."""
