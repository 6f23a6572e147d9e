"""Shows untrusted text safely: inert text, the terminal kit and the HTML page kit."""
