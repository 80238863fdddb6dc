"""Faults in the store, KMS, services and the disk: one at a time, and mixed in a soak."""
