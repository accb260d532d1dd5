"""One module for each scheme. Each lists its motecrypt.lab.faults.scene.Attack in ATTACKS."""
