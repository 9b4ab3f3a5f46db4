"""What "Review a dictionary.exe" runs. Windows closes its window when it ends, so a failure has to wait."""

import sys
import traceback


def review() -> str | int | None:
    try:
        from lexlint.cli import main

        main(["review", *sys.argv[1:]])
    except SystemExit as end:
        return end.code
    except ImportError as error:
        print(f"A part of lexlint is missing or was blocked ({error}).", file=sys.stderr)
        print("Unzip the whole folder again, to a short path such as C:\\lexlint.", file=sys.stderr)
    except Exception:
        traceback.print_exc()
        print("\nlexlint has met a fault of its own. The lines above say where.", file=sys.stderr)
    return 2


if code := review():
    print("\nPress Enter to close this window.", file=sys.stderr, flush=True)
    sys.stdin.readline()
sys.exit(code)
