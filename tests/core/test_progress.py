import sys

from lexlint.cli import progress


def test_progress_shows_only_on_a_terminal_and_is_wiped_at_the_end(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE", -1)
    for is_terminal, said in [(False, ""), (True, "\rChecking 50%\rChecking 50%\r            \r")]:
        monkeypatch.setattr(sys.stderr, "isatty", lambda answer=is_terminal: answer)
        with progress.progress_bar() as report:
            report("Checking", 0.5)
            report("Checking", 0.501)
        assert capsys.readouterr().err == said
