"""What the Snakefile needs: the plan of jobs, their cache keys and their entry point."""
