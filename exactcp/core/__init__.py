"""Numbers, labels, integer arrays, verdicts and certificates: what every other layer is made of."""
