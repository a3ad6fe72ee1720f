"""From the data on the command line, or in a file, to a consonant contour."""

import os
import re
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass

from exactcp.capacities.contour import Contour
from exactcp.cli.options import add_reading_options, comma_list
from exactcp.conformal import scores, transducer
from exactcp.core.errors import InputError, LabelError, NotConsonantError, NumberError
from exactcp.core.labels import LabelSpace
from exactcp.core.numbers import exact, whole
from exactcp.core.text import counted, quoted, show
from exactcp.files.names import tidied
from exactcp.files.observations import Observations, read_observations

_NEIGHBOURS = "nearest-neighbour"
_LABEL_SCORES = {
    "frequency": scores.frequency,
    "distance-to-mean": scores.distance_to_mean,
    "distance-to-median": scores.distance_to_median,
}
_FILE_OPTIONS = ("label", "count", "features", "no_header", "decimal", "encoding")


@dataclass(frozen=True)
class Prediction:
    """The data, the name of the score, the transducer's `p_values`, and the `contour` after any `normalisation`."""

    data: Observations
    score: str
    p_values: Contour
    normalisation: str | None
    contour: Contour


def add_data_arguments(parser: ArgumentParser) -> None:
    """Declare the data, the score and the normalisation."""
    parser.add_argument("data", nargs="*", metavar="DATA", help="counts such as A=20 B=30 C=50, or a CSV or TSV file")
    group = parser.add_argument_group("the prediction")
    group.add_argument("--labels", metavar="A,B,C", help="all labels, observed or not, in order (default: those seen)")
    group.add_argument(
        "--score",
        type=lambda name: name.replace("neighbor", "neighbour").replace("_", "-"),
        choices=[*_LABEL_SCORES, _NEIGHBOURS],
        metavar="NAME",
        help=f"{', '.join(_LABEL_SCORES)} or {_NEIGHBOURS} (default: frequency, or {_NEIGHBOURS} with --features)",
    )
    group.add_argument("--neighbours", "--neighbors", metavar="K", help=f"how many for {_NEIGHBOURS} (default: 1)")
    group.add_argument("--at", metavar="X,Y", help="the test object: a number for each feature")
    group.add_argument(
        "--normalise",
        "--normalize",
        choices=["raise", "divide"],
        help="make the contour consonant: raise its largest value to 1, or divide by it",
    )
    group = parser.add_argument_group("reading a file")
    group.add_argument("--label", metavar="COLUMN", help="the column of labels (default: label, or the only one left)")
    group.add_argument("--count", metavar="COLUMN", help="the column of counts (default: each row is one observation)")
    group.add_argument("--features", metavar="X,Y", help="the columns that hold each row's object")
    group.add_argument("--no-header", action="store_true", help="the first row is data; the columns are 1, 2, ...")
    add_reading_options(group)


def data_file(arguments: Namespace) -> str | None:
    """The file that holds the data, or None if they are on the command line."""
    words: list[str] = arguments.data
    return words[0] if len(words) == 1 and ("=" not in words[0] or os.path.exists(words[0])) else None


def predict(arguments: Namespace) -> Prediction:
    """Read the data and run the transducer."""
    name = arguments.score or (_NEIGHBOURS if arguments.features else "frequency")
    for option in ("features", "at", "neighbours"):
        given = getattr(arguments, option) is not None
        if name != _NEIGHBOURS and given:
            raise InputError(f"--{option} belongs to the {_NEIGHBOURS} score, which needs --features and --at")
        if name == _NEIGHBOURS and not given and option != "neighbours":
            raise InputError(f"the {_NEIGHBOURS} score needs a file, its --features and the test object --at")
    data = _read(arguments)
    if name == _NEIGHBOURS:
        p_values, name = _by_neighbours(data, arguments)
    else:
        p_values = transducer(data.counts, score=_LABEL_SCORES[name])
    if p_values.is_consonant:
        return Prediction(data, name, p_values, None, p_values)
    if arguments.normalise is None:
        raise NotConsonantError(
            f"the contour is not consonant: its largest value is {show(p_values.credibility)}, so it has no "
            "credal set; add --normalise raise to lift that value to 1, or --normalise divide to divide by it"
        )
    return Prediction(data, name, p_values, arguments.normalise, p_values.normalised(arguments.normalise))


def _read(arguments: Namespace) -> Observations:
    labels = None if arguments.labels is None else comma_list(arguments.labels)
    if (path := data_file(arguments)) is not None:
        if path.lower().endswith(".json"):
            raise InputError("analyse reads observations from CSV or TSV; 'exactcp classify' reads a model from JSON")
        return read_observations(
            path,
            label=arguments.label,
            count=arguments.count,
            features=[] if arguments.features is None else comma_list(arguments.features),
            labels=labels,
            header=not arguments.no_header,
            decimal=arguments.decimal,
            encoding=arguments.encoding,
        )
    for option in _FILE_OPTIONS:
        if getattr(arguments, option):
            raise InputError(f"--{option.replace('_', '-')} is for reading a file; give one file, or leave it out")
    if not arguments.data and labels is None:
        raise InputError("there are no data; give counts such as A=20 B=30 C=50, or a CSV file")
    pairs = list(map(_label_and_count, arguments.data))
    typed = [label for label, _ in pairs]
    if typed and labels:
        LabelSpace(typed)  # refuses a repeat
    space = LabelSpace(labels or typed)
    by_position = {space.position(label): count for label, count in pairs}
    return Observations({label: by_position.get(position, 0) for position, label in enumerate(space.labels)})


def _label_and_count(word: str) -> tuple[str, int]:
    label, equals, count = word.rpartition("=")
    if not equals or not label.strip():
        raise LabelError(f"{quoted(word)} is not a label with its count; write each like A=20, or give just one file")
    if re.search(r"=[0-9]+[,;\s]", label):
        raise LabelError(f"{quoted(word)} holds several counts; give each as an argument of its own, like A=20 B=30")
    if re.fullmatch(r"[0-9]+([.,][0-9]{3})+", count.strip()):
        raise NumberError(f"{quoted(word)} may group thousands; write the count in digits alone, like A=1000")
    return tidied(label), whole(count, f"the count of {quoted(label)}")


def _by_neighbours(data: Observations, arguments: Namespace) -> tuple[Contour, str]:
    at = tuple(exact(value, "each value of --at") for value in comma_list(arguments.at))
    if len(at) != len(data.features):
        raise InputError(
            f"--at has {counted(len(at), 'value')} for {counted(len(data.features), 'feature')}; "
            "give one for each, with a point as the decimal mark"
        )
    k = whole("1" if arguments.neighbours is None else arguments.neighbours, "--neighbours", least=1)
    p_values = transducer(data.y, data.labels, scores.nearest_neighbour(k=k), objects=data.objects, at=at)
    return p_values, f"{_NEIGHBOURS} (k = {show(k)}) at ({', '.join(comma_list(arguments.at))})"
