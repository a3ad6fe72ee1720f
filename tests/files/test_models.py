from pathlib import Path

import pytest

import exactcp as ec

EXAMPLES = Path(__file__).parents[2] / "examples"
PAIRS = ec.LowerProbability("ABC", [0, 0, 0, 1, 0, 1, 1, 2], denominator=2)
TYPED_FORMS = {
    "quoted": 'event,lower\n{A},0\n{B},0\n{C},0\n"{A, B}",1/2\n"{A, C}",0.5\n"{B, C}",50%\n',
    "braces without quotes": "Event,Lower\n{},0\n{A},0\n{B},0\n{C},0\n{A, B},.5\n{A,C},.5\n{C, B},.5\n{A,B,C},1\n",
    "spaces": "event,lower\n,0\nA,0\nB,0\nC,0\nA B,.5\nA C,.5\nB C,.5\nΩ,1\n",
    "signs": "event\tlower\n∅\t0\nA\t0\nB\t0\nC\t0\nA+B\t.5\nA ∪ C\t.5\nB|C\t.5\n",
    "European": "\ufeffTable 2\r\n\r\nEVENT;Lower\r\nA;0\r\nB;0\r\nC;0\r\nA,B;0,5\r\nA,C;0,5\r\nB,C;0,5\r\n;\r\n",
    "Python's": "event,lower\n\"('A',)\",0\n['B'],0\n{'C'},0\n{'A', 'B'},.5\n{'A', 'C'},.5\n{'B', 'C'},.5\n",
    "masses": "set,mass,remark\n{A, B},1/2,\n{A, C},1/2,\n{B, C},1/2,\n{A, B, C},-1/2,negative\n",
    "Shafer's frame": "[Table 2]\nevent,mass\nA|B,1/2\nA|C,1/2\nB|C,1/2\nΘ,-1/2\n",
    "JSON": '{"lower": {"A": 0, "B": 0, "C": 0, "A,B": 0.5, "{A, C}": "1/2", "B C": 5e-1}}',
    "JSON with labels": '{"labels": ["A","B","C"], "lower": {"A": 0, "B": 0, "C": 0, "AB": 0.5, "AC": 0.5, "BC": 0.5}}',
}


@pytest.mark.parametrize("text", TYPED_FORMS.values(), ids=TYPED_FORMS)
def test_a_table_as_people_type_it(written, text):
    model = ec.read_model(written(text, "typed.json" if text.startswith("{") else "typed.csv"))
    assert model == PAIRS
    assert model.labels == ("A", "B", "C")
    assert {type(label) for label in model.labels} == {str}


def test_the_other_kinds(written):
    assert ec.read_model(written("event,upper\na,1/2\nb,1\n")) == ec.UpperProbability("ab", [0, "1/2", 1, 1])
    assert ec.read_model(written('label,contour\n"a, b",0.1\nc d,1\n')) == ec.Contour({"a, b": "1/10", "c d": 1})
    assert ec.read_model(written("win,loss,lower\n1,-1,0\n")) == ec.Assessment(["win", "loss"], [ec.Bound([1, -1], 0)])
    assert ec.read_model(written('[{"event": [1], "upper": 0.1}]'), labels=[1, 2]) == ec.Assessment(
        [1, 2], [ec.Bound({1}, upper="1/10")]
    )


def test_a_column_of_remarks_beside_gambles_is_no_label_unless_it_is_listed(written):
    path = written("id,win,loss,lower\n7,1,-1,0\n")
    assert ec.read_model(path) == ec.Assessment(["win", "loss"], [ec.Bound([1, -1], 0)])
    assert ec.read_model(path, labels=["id", "win", "loss"]).bounds == (ec.Bound([7, 1, -1], 0),)


@pytest.mark.parametrize(
    "event", ["A|B", "A^c", "A∩B", "¬A", "A^c ∪ B", "Ω\\A", "P(A ∪ B)", "A&B", "~A", "A'", "Omega", "all", "X", "empty"]
)
def test_a_formula_or_a_name_for_a_set_is_never_taken_as_a_new_label(written, event):
    rows = "event,lower,upper\n{{A}},0,1\n{{B}},0,1\n{},0,1/2\n"
    with pytest.raises(ec.FileError, match="line 4"):
        ec.read_model(written(rows.format(event)))
    assert ec.read_model(written(rows.format(f'{{"{event}"}}'))).labels == ("A", "B", event)
    assert ec.read_model(written(rows.format(event)), labels=["A", "B", event]).bounds[2] == ec.Bound({event}, 0, "1/2")


def test_the_example_assessments():
    wet = {"rain", "fog"}
    bounds = [ec.Bound({"sun"}, "2/5", "7/10"), ec.Bound(wet, "1/4"), ec.Bound({"fog"}, upper="1/2", given=wet)]
    assert ec.read_model(EXAMPLES / "forecast.csv") == ec.Assessment(["sun", "rain", "fog"], bounds)
    bounds = [
        ec.Bound({"win"}, "1/5", "3/5"),
        ec.Bound([1, 0, -1], 0),
        ec.Bound({"draw"}, "1/3", None, {"draw", "loss"}),
    ]
    assert ec.read_model(EXAMPLES / "assessment.json") == ec.Assessment(["win", "draw", "loss"], bounds)


@pytest.mark.parametrize(
    ("text", "labels", "masses"),
    [
        ("A,1/2\nAB,1/2", "AB", {("A",): "1/2", ("A", "B"): "1/2"}),
        ("A,1/2\nAB,1/2", ["A", "B", "AB"], {("A",): "1/2", ("AB",): "1/2"}),
        ("A,1/2\n{AB},1/2", None, {("A",): "1/2", ("AB",): "1/2"}),
        ("{New York},1/2\n{New York, Rome},1/2", None, {("New York",): "1/2", ("New York", "Rome"): "1/2"}),
        ("A+,1/2\n{A+, A-},1/2", None, {("A+",): "1/2", ("A+", "A-"): "1/2"}),
        ("A,1/2\n{'A B'},1/2", None, {("A",): "1/2", ("A B",): "1/2"}),
        ('"a,b",1', ["a", "b", "a,b"], {("a,b",): 1}),
    ],
)
def test_labels_that_look_like_events(written, text, labels, masses):
    model = ec.read_model(written(f"event,mass\n{text}\n"), labels=labels)
    assert model == ec.LowerProbability.from_mass(model.labels, masses)


def test_json_decimals_are_exact(written):
    model = ec.read_model(written('{"lower": {"a": 0.33333333333333333333333, "b": 0}}'))
    assert model({"a"}).as_integer_ratio() == (int("3" * 23), 10**23)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("event,lower\nA,0\nB,0\nC,0\n", r"lacks 3 of the 8 events, such as \{A, B\}"),
        ("event,lower\nA,0\nB,0\n{A},0\n", r"line 4: \{A\} is given twice"),
        ("event,lower\nA,0\nB,1.5\n", "line 3: the value must be between 0 and 1"),
        ("event,lower,upper\nA,20,60\n", "line 2: the lower probability must be between 0 and 1"),
        ("event,lower\nA,\nB,0\n", "line 2: the value in column 'lower' must be a number"),
        ("event,lower,upper\nA,,\n", "line 2: there is neither"),
        ("event,lower,upper\n,0.5,\n", "line 2: the event is blank"),
        ("event,lower,upper,given\nA,0.5,,{}\n", "line 2: given= must be a non-empty set"),
        ("event,mass\nA,1/2\nAB,1/2\n", "line 3: 'AB' may be one label or several"),
        ("event,mass\nA,1/2\nA B,1/2\n", "line 3: 'A B' may be one label or several"),
        ("event,mass\nA,1/2\n{A B},1/2\n", "line 3: 'A B' may be one label or several"),
        ("event,mass\n{A, A},1\n", "line 2: .* repeats a label"),
        ('event,mass\n"A,,B",1\n', "line 2: .* is not an event"),
        ("event,mass\n{A,1\n", "line 2: the row has 1 cell"),
        ("event,mass\na,1/2\nA,1/2\n", "line 3: .* differ only in case"),
        ("event,mass\nA,1/2\n", "sum to 1"),
        ("event,value\nA,1/2\n", "line 1: the columns are 'event', 'value'; head one"),
        ("event,lower,uper\nA,0,1/2\nB,0,1\n", "line 1: the column 'uper' is not known"),
        ("event,mass,lower\nA,1,1\n", "line 1: masses or a contour stand alone"),
        ("event,lower\n", "no label is named"),
        ("event,lower\n" + "".join(f"x{label},0\n" for label in range(40)), "past the limit"),
        ('{"lower": {"A": 0,}}', "line 1: this is not valid JSON"),
        ('{"lower": {"A": NaN}}', "NaN is not a finite number"),
        ('{"lower": {"A": 0, "A": 1}}', "the key 'A' is given twice"),
        ('{"lower": {"A": true}}', "of 'A': a value must be a string or a number"),
        ('{"Lowr": {"A": 0}}', "the key 'Lowr' is not known"),
        ('[{"event": ["A"], "lowr": 0}]', "bound 1: the key 'lowr' is not known"),
        ('[{"gamble": [1, 0], "lower": 0}, {"event": ["A"], "lower": 0}]', 'bound 1: .* needs "labels"'),
        ('{"labels": ["A"], "bounds": [{"event": ["B"], "lower": 0}]}', "bound 1: 'B' is not in the label space"),
        ('{"labels": ["A", "B"], "bounds": [{"event": ["AB"], "lower": 0}]}', "'AB' is not in the label space"),
        ("[" * 100000, "nested too deeply"),
    ],
    ids=lambda text: text[:40],
)
def test_refusals_name_the_place_and_the_cause(written, text, message):
    with pytest.raises(ec.ExactCPError, match=message):
        ec.read_model(written(text))
