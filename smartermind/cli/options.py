"""The arguments and options that several commands take."""

from typing import Annotated

import typer

Number = Annotated[
    str | None,
    typer.Argument(metavar="[MATCH]", help="The match's number or the opponent's name, if needed."),
]
PegCount = Annotated[
    str | None, typer.Option("--pegs", metavar="N", help="Pegs in a code: 4 (the default) to 6.")
]
ColorCount = Annotated[
    str | None,
    typer.Option("--colors", "--colours", metavar="N", help="Colors: 6 (the default) to 10."),
]
Repeats = Annotated[bool, typer.Option("--repeats", help="Let a code repeat a color.")]
LevelName = Annotated[
    str | None,
    typer.Option(
        "--level",
        metavar="LEVEL",
        help="Strength 1 to 6, or easy (2), normal (5, default), hard (6).",
    ),
]
MoveNumber = Annotated[
    int | None,
    typer.Option("--move", metavar="N", help="The move's number, which makes a retry safe."),
]
Plain = Annotated[bool, typer.Option("--plain", help="Play line by line, as for a screen reader.")]
NoMouse = Annotated[
    bool, typer.Option("--no-mouse", help="Leave the mouse to the terminal, for selecting text.")
]
Markdown = Annotated[
    bool, typer.Option("--markdown", help="As Markdown, to paste in a chat or a wiki.")
]
SecretCode = Annotated[
    str | None,
    typer.Option(
        "--code", metavar="CODE", help='"-" to type or pipe in your code, "random", or the code.'
    ),
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Go ahead without asking.")]
