"""What a library function can do. Each language's table says which of its names do which."""
