"""`audit --faults`: skipping one instruction at a time, in verification and in signing."""
