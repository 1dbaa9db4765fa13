"""Text that means something in one format or another."""

MARKUP = "</script><img src=x onerror=alert(1)> `code` a|b ::error::x [red]y[/red] &amp; 100% @all"
CONTROLS = "\x1b[31m \x07 \x9b \u202e"
HOSTILE = f"{MARKUP} {CONTROLS}"
