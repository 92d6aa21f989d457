"""Reading a GM’s own text: its Markdown, and the checks, dice and traps in it. It knows no campaign."""
