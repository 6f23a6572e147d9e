"""Model providers behind one interface, and the limiter of their load."""
