"""Cases: what one is, and how they are made, stored, chosen and published."""
