"""Mouse, touch, pen and keyboard, turned into moves."""
