"""Writes the files for `bulletbench plot`, which starts this with a request:

    python3 -m plots REQUEST OUT RESULTS [OLDER_RESULTS]

REQUEST is a JSON file. Its `figures` describe the tables' columns, its `replay` holds the replay's
options, if one is wanted, and its `comparison` is what `compare --json` writes for the two files.
"""

import sys
from pathlib import Path

from . import bar_charts, changes, files, rendering, replay, report, watch
from .fields import Field, InputError, printable, read_json
from .identity import identify
from .model import Results
from .reading import read_figures, read_results


def _race(results: Results, options: Field) -> replay.Race:
    wanted = (options[name].optional(Field.text) for name in ("machine", "scenario", "format"))
    return replay.choose(results.groups, [pool.text() for pool in options["pools"].items()],
                         tuple(wanted))


def plot(request: Field, out: Path, inputs: list[Path]) -> list[str]:
    """Writes the files, none before all are drawn, and returns lines that name them."""
    files_read = list(map(read_json, inputs))
    figures = read_figures(request["figures"])
    results, *older = (read_results(file, figures) for file in files_read)
    game = watch.read(*files_read) if files_read[0]["watch"] else None
    if not (results.groups or results.failures or results.routines or game):
        raise InputError(f"{inputs[0]}: holds no results to plot")
    identify(results, *older)
    comparison = changes.read(request["comparison"], older[0], results) if older else None
    race = _race(results, request["replay"]) if request["replay"] else None
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: not a folder")
    out.mkdir(parents=True, exist_ok=True)

    stems = files.stems(results.groups)
    charts = {stem: rendering.charts_of(group, rendering.CHARTS)
              for stem, group in zip(stems, results.groups)}
    if results.routines:
        charts["time"] = rendering.charts_of(results.routines, {"cycles": bar_charts.draw_routines})
    if game:
        charts["watch"] = rendering.charts_of(game, watch.CHARTS)
    drawn, gif = rendering.render(charts, race)
    whole = {"replay.gif": gif} if gif else {}
    shown = report.Replay(gif, race.description) if gif and race else None
    whole["report.html"] = report.page(results, game, comparison, drawn, shown)
    lines = []
    contents = {}
    for stem, pictures in drawn.items():
        for name, picture in pictures.items():
            contents[out / f"{stem}-{name}.png"] = picture.png
            contents[out / f"{stem}-{name}.svg"] = picture.svg
        lines.append(f"{out / stem}-{{{','.join(pictures)}}}.{{png,svg}}")
    contents |= {out / name: content for name, content in whole.items()}
    files.refuse_to_overwrite(inputs, list(contents))
    for path, content in contents.items():
        files.write_atomically(path, content)
    return lines + [str(out / name) for name in whole]


def main() -> int:
    request, out, *inputs = map(Path, sys.argv[1:])
    try:
        lines = plot(read_json(request), out, inputs)
    except (InputError, OSError) as error:
        named = (isinstance(error, OSError) and error.filename
                 and f"{error.filename}: {error.strerror}")
        print(f"bulletbench plot: {printable(named or str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print("\n".join(map(printable, lines)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
