"""What the HTML reports share: the page, its parts, its style and its scripts."""
