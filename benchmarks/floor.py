"""The least that any command can cost: a Typer program of one command and one commit."""

import sqlite3

import typer


def main(file: str) -> None:
    with sqlite3.connect(file) as db:
        db.execute("CREATE TABLE IF NOT EXISTS moves (guess)")
        db.execute("INSERT INTO moves VALUES ('RGBY')")
    print("Done.")


typer.run(main)
