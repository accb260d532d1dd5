"""Proofs that the field kernels are right for all operands: docs/internals/proofs.md."""
