"""`fit`"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from conformance.commands import options as o
from conformance.errors import CannotJudgeError
from conformance.text import printable

DECIMAL_MARKS = {"point": ".", ".": ".", "comma": ",", ",": ","}
ALGORITHMS = (
    "agglomerative, dbscan, k-means, mini-batch-k-means, spectral, mixture, pca or neighbors."
)
PARAMETER = "parameter"
"""Marks an option that only some algorithms take. Each says which, and has its own defaults."""
ONE_FIT_ONLY = (
    "save",
    "json",
    "cross_check",
    "labels",
    "changed_rows",
    "dendrogram",
    "reorderings",
)


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def _parameter(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar or None, help=help, rich_help_panel=PARAMETER)


def fit(
    context: typer.Context,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="CSV, TSV, .xlsx or .npy; a sample a row.")
    ],
    algorithm: Annotated[str, _option("A", ALGORITHMS)] = "agglomerative",
    standardize: Annotated[
        bool, typer.Option("--standardize", help="Scale each column to mean 0 and variance 1.")
    ] = False,
    n_clusters: Annotated[
        str | None, _parameter("K", "A count, or a range to compare, as in 2-8.")
    ] = None,
    metric: Annotated[str | None, _parameter("M", "A scikit-learn metric, or precomputed.")] = None,
    linkage: Annotated[
        str | None, _parameter("L", "agglomerative: ward, complete, average or single.")
    ] = None,
    distance_threshold: Annotated[
        float | None, _parameter("D", "agglomerative: cut the tree at this height.")
    ] = None,
    neighbors: Annotated[
        int | None, _parameter("K", "agglomerative: merge along a K-neighbour graph.")
    ] = None,
    eps: Annotated[float | None, _parameter("D", "dbscan: a neighbourhood's radius.")] = None,
    min_samples: Annotated[
        int | None, _parameter("N", "dbscan: the rows within it that make a core.")
    ] = None,
    random_state: Annotated[
        int | None, _parameter("N", "For a seeded start.  [default: --seed]")
    ] = None,
    n_init: Annotated[str | None, _parameter("N", "Seeded starts to try.")] = None,
    max_iter: Annotated[int | None, _parameter("N", "k-means, mixture: the most rounds.")] = None,
    tol: Annotated[float | None, _parameter("X", "k-means, mixture: when to stop.")] = None,
    init: Annotated[str | None, _parameter("I", "k-means: k-means++ or random.")] = None,
    k_means_algorithm: Annotated[str | None, _parameter("A", "k-means: lloyd or elkan.")] = None,
    batch_size: Annotated[int | None, _parameter("N", "mini-batch: rows in a batch.")] = None,
    init_size: Annotated[int | None, _parameter("N", "mini-batch: rows to seed from.")] = None,
    max_no_improvement: Annotated[
        int | None, _parameter("N", "mini-batch: idle batches before it stops.")
    ] = None,
    reassignment_ratio: Annotated[
        float | None, _parameter("X", "mini-batch: how rare a centre is moved.")
    ] = None,
    affinity: Annotated[str | None, _parameter("A", "spectral: rbf or precomputed.")] = None,
    gamma: Annotated[float | None, _parameter("X", "spectral: how fast rbf falls.")] = None,
    assign_labels: Annotated[
        str | None, _parameter("A", "spectral: kmeans, cluster_qr or discretize.")
    ] = None,
    n_components: Annotated[
        str | None,
        _parameter("K", "spectral: a count; mixture: or a range; pca: or a share, or mle."),
    ] = None,
    covariance_type: Annotated[
        str | None, _parameter("T", "mixture: full, tied, diag or spherical.")
    ] = None,
    reg_covar: Annotated[float | None, _parameter("X", "mixture: added to each variance.")] = None,
    init_params: Annotated[
        str | None, _parameter("I", "mixture: kmeans, k-means++, random or random_from_data.")
    ] = None,
    whiten: Annotated[bool | None, _parameter("", "pca: give each coordinate variance 1.")] = None,
    svd_solver: Annotated[
        str | None, _parameter("S", "pca: auto, full or covariance_eigh.")
    ] = None,
    n_neighbors: Annotated[int | None, _parameter("K", "neighbors: how many for each row.")] = None,
    mode: Annotated[str | None, _parameter("M", "neighbors: connectivity or distance.")] = None,
    include_self: Annotated[
        bool | None, _parameter("", "neighbors: a row is its own nearest.")
    ] = None,
    reorderings: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Row orders to try.  [default: 1 to 20, by size]"),
    ] = None,
    seed: Annotated[int, _option("N", "For the row orders, and all else that is random.")] = 0,
    save: Annotated[
        Path | None, _option("PATH", "Add the case to a folder, .jsonl or .json.")
    ] = None,
    json: o.JsonFile = None,
    cross_check: Annotated[
        bool | None,
        typer.Option(help="Confirm a case with scikit-learn.  [default: up to 5,000 rows]"),
    ] = None,
    labels: Annotated[Path | None, _option("FILE", "Write each row's result as CSV.")] = None,
    changed_rows: Annotated[
        Path | None, _option("FILE", "Write the rows that reordering changes as CSV.")
    ] = None,
    plot: Annotated[
        Path | None, _option("FILE", "Draw the rows, or a range's elbow, as SVG.")
    ] = None,
    dendrogram: Annotated[
        Path | None, _parameter("FILE", "agglomerative: draw the tree as SVG.")
    ] = None,
    sheet: Annotated[str | None, _option("NAME", "The sheet of a workbook.")] = None,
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
    class_column: Annotated[
        str | None, _option("C", "Known classes to compare with; then no feature.")
    ] = None,
    drop_incomplete: Annotated[
        bool, typer.Option("--drop-incomplete", help="Leave out rows with a missing value.")
    ] = False,
) -> None:
    """Fit your own data, and see how much ties decide. It can be kept as a golden case.

    An algorithm's options have scikit-learn's names and defaults.
    """
    from conformance.cases.store import encode_cases
    from conformance.own_data import fitting
    from conformance.own_data.analysis import Analysis
    from conformance.own_data.progress import progress
    from conformance.own_data.reading import read_data
    from conformance.own_data.reading.model import Reading
    from conformance.own_data.saving import save_case

    chosen, given = fitting.algorithm_named(algorithm), _parameters(context)
    fitting.check_options(algorithm, chosen, given)
    given.pop("dendrogram", None)
    if "random_state" in chosen.options:
        given.setdefault("random_state", seed)
    if counts := fitting.counts_in(given.get(chosen.count_option)):
        given[chosen.count_option] = counts[-1]  # If the data allow the largest, they allow all.
        if name := next((n for n in ONE_FIT_ONLY if context.params[n] is not None), None):
            raise CannotJudgeError(f"{fitting.flag(name)} needs one count, not a range")
    if decimal is not None and decimal not in DECIMAL_MARKS:
        raise CannotJudgeError(f"--decimal takes point or comma; got {decimal!r}")
    outputs = [json, labels, changed_rows, plot, dendrogram]
    _check_outputs(file, save, outputs, pictures=[plot, dendrogram])
    reading = Reading(
        encoding=encoding,
        delimiter=delimiter,
        decimal=DECIMAL_MARKS.get(decimal or ""),
        header=header,
        rows=rows,
        columns=tuple(o.split(columns)),
        ignore=tuple(o.split(ignore)),
        id_column=id_column,
        class_column=class_column,
        sheet=sheet,
        drop_incomplete=drop_incomplete,
    )

    name = printable(file.name)
    with progress(lambda text: o.say(text, o.STDOUT)) as step, fitting.refusing(name):
        step("reading")
        data = read_data(file, reading)
        step("preparing")
        posed = fitting.posed(chosen, data, given, standardize)
        analysis = Analysis(name, posed, counts, reorderings, seed, step)
        o.say(analysis.summary(), *outputs)
        if save or json or cross_check:
            case, accident = analysis.case(cross_check)
            o.say(f"Answer: {case.source}" + f"\nWarning: {accident}" * bool(accident), *outputs)
            if save:
                o.say(printable(f"Saved: {save_case(case, save)}"), *outputs)
            if json:
                o.emit(json, encode_cases([case]))
        for path, content in (
            (labels, analysis.labels),
            (changed_rows, analysis.changed_rows),
            (plot, analysis.plot),
            (dendrogram, analysis.dendrogram),
        ):
            if path:
                o.emit(path, content())


def _parameters(context: typer.Context) -> dict[str, Any]:
    """Those that were given."""
    marked = (p for p in context.command.params if getattr(p, "rich_help_panel", "") == PARAMETER)
    values = {str(p.name): context.params[str(p.name)] for p in marked}
    return {name: _typed(value) for name, value in values.items() if value is not None}


def _typed(value: object) -> object:
    """Some options take a number or a word, as --n-components takes 2, 0.9 or mle."""
    for kind in (int, float) if isinstance(value, str) else ():
        with suppress(ValueError):
            return kind(str(value))
    return value


def _check_outputs(
    file: Path, save: Path | None, outputs: list[Path | None], pictures: list[Path | None]
) -> None:
    from conformance.cases.store import fixture_files
    from conformance.outputs import protect_inputs

    saved = fixture_files(save) if save and save.is_dir() else []
    protect_inputs([file, *saved], [save, *outputs])
    if save == o.STDOUT:
        raise CannotJudgeError("--save takes a folder or a file; --json - prints the case")
    for path in pictures:
        if path and path != o.STDOUT and path.suffix.lower() != ".svg":
            raise CannotJudgeError(f"the picture is SVG; name it {path.stem}.svg")
