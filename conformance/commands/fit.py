"""`fit`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from conformance.commands import options as o
from conformance.errors import CannotJudgeError
from conformance.text import printable

DECIMAL_MARKS = {"point": ".", ".": ".", "comma": ",", ",": ","}


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def fit(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV or .npy; a sample a row.")],
    linkage: Annotated[str, _option("L", "ward, complete, average or single.")] = "ward",
    n_clusters: Annotated[int | None, _option("K", "Cut the tree into K clusters.")] = None,
    distance_threshold: Annotated[float | None, _option("D", "Or cut it at this height.")] = None,
    metric: Annotated[str, _option("M", "A scikit-learn metric, or precomputed.")] = "euclidean",
    standardize: Annotated[
        bool, typer.Option("--standardize", help="Scale each column to mean 0 and variance 1.")
    ] = False,
    neighbors: Annotated[int | None, _option("K", "Merge along a K-neighbour graph.")] = None,
    reorderings: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Row orders to try.  [default: 1 to 20, by size]"),
    ] = None,
    seed: Annotated[int, _option("N", "For the row orders.")] = 0,
    save: Annotated[
        Path | None, _option("PATH", "Add the case to a folder, .jsonl or .json.")
    ] = None,
    json: o.JsonFile = None,
    cross_check: Annotated[
        bool | None,
        typer.Option(help="Confirm a case with scikit-learn.  [default: up to 5,000 rows]"),
    ] = None,
    labels: Annotated[Path | None, _option("FILE", "Write each row's label as CSV.")] = None,
    dendrogram: Annotated[Path | None, _option("FILE", "Draw the tree as SVG.")] = None,
    header: Annotated[bool | None, typer.Option(help="Whether a row names the columns.")] = None,
    delimiter: Annotated[
        str | None, _option("D", "comma, semicolon, tab, space, pipe, or one character.")
    ] = None,
    decimal: Annotated[
        str | None, _option("MARK", "point or comma; the other may group thousands.")
    ] = None,
    encoding: Annotated[str | None, _option("NAME", "As in cp1251.")] = None,
    rows: Annotated[
        str | None, _option("FIRST-LAST", "Only these lines, as in 3-152 or 3-.")
    ] = None,
    columns: Annotated[
        list[str] | None, _option("C,...", "The features: names, numbers from 1, or ranges.")
    ] = None,
    ignore: Annotated[list[str] | None, _option("C,...", "Columns to leave out.")] = None,
    id_column: Annotated[str | None, _option("C", "The column that names the rows.")] = None,
    drop_incomplete: Annotated[
        bool, typer.Option("--drop-incomplete", help="Leave out rows with a missing value.")
    ] = False,
) -> None:
    """Cluster your own data, see how much ties decide, and keep it as a golden case."""
    from conformance.cases.store import encode_cases
    from conformance.own_data.case import as_case, fairness_warning
    from conformance.own_data.drawing import dendrogram_svg
    from conformance.own_data.fitting import fit_data
    from conformance.own_data.problem import Settings
    from conformance.own_data.reading import read_data
    from conformance.own_data.reading.model import Reading
    from conformance.own_data.saving import save_case
    from conformance.own_data.summary import fit_summary, labels_csv

    if (n_clusters is None) == (distance_threshold is None):
        raise CannotJudgeError("give exactly one of --n-clusters and --distance-threshold")
    if decimal is not None and decimal not in DECIMAL_MARKS:
        raise CannotJudgeError(f"--decimal takes point or comma; got {decimal!r}")
    _check_outputs(file, save, json, labels, dendrogram)
    reading = Reading(
        encoding=encoding,
        delimiter=delimiter,
        decimal=DECIMAL_MARKS.get(decimal or ""),
        header=header,
        rows=rows,
        columns=tuple(o.split(columns)),
        ignore=tuple(o.split(ignore)),
        id_column=id_column,
        drop_incomplete=drop_incomplete,
    )
    settings = Settings(linkage, metric, n_clusters, distance_threshold, standardize, neighbors)
    result = fit_data(printable(file.name), read_data(file, reading), settings, reorderings, seed)

    def say(text: str) -> None:
        o.say(text, json, labels, dendrogram)

    say(fit_summary(result))
    if save or json or cross_check:
        case = as_case(result, cross_check)
        say(f"Answer: {case.source}")
        if warning := fairness_warning(result, case):
            say(f"Warning: {warning}")
        if save:
            say(printable(f"Saved: {save_case(case, save)}"))
        if json:
            o.emit(json, encode_cases([case]))
    if labels:
        o.emit(labels, labels_csv(result))
    if dendrogram:
        o.emit(dendrogram, dendrogram_svg(result))


def _check_outputs(
    file: Path, save: Path | None, json: Path | None, labels: Path | None, dendrogram: Path | None
) -> None:
    from conformance.cases.store import fixture_files
    from conformance.outputs import protect_inputs

    saved = fixture_files(save) if save and save.is_dir() else []
    protect_inputs([file, *saved], [save, json, labels, dendrogram])
    if save == o.STDOUT:
        raise CannotJudgeError("--save takes a folder or a file; --json - prints the case")
    if dendrogram and dendrogram != o.STDOUT and dendrogram.suffix.lower() != ".svg":
        raise CannotJudgeError(f"the dendrogram is SVG; name it {dendrogram.stem}.svg")
