"""An analyst's tables in: read, orient, and join by sample ID."""
