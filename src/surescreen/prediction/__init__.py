"""What follows a screen: refits, concordance and validation on held-out samples."""
