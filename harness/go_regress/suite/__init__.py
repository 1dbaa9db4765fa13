"""`.tst` files: reading them, choosing tests from them, checking and editing them."""
