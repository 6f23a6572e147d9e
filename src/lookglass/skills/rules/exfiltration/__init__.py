"""The user's data leaving for someone else."""
