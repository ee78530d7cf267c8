"""HTML and LaTeX reports, drawn from summaries only."""
