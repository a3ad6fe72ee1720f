import csv
import io
import tracemalloc
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcp as ec
from exactcp.files.observations import read_observations

EXAMPLES = {((Fraction(1, 10),), "été"): 2, ((Fraction(5, 2),), "B"): 1}
SAVED_FORMS = {
    "clean": "x,label\n0.1,été\n2.5,B\n0.1,été\n",
    "byte-order mark and CRLF": "\ufeffx,label\r\n0.1,été\r\n2.5,B\r\n0.1,été",
    "carriage returns": "x,label\r0.1,été\r2.5,B\r0.1,été\r",
    "semicolons and decimal commas": "x;label\n0,1;été\n2,5;B\n0,10;été\n",
    "quoted decimal commas": 'x,label\n"0,1",été\n"2,5",B\n"0,1",été\n',
    "tabs": "x\tlabel\n0.1\tété\n2.5\tB\n1e-1\tété\n",
    "padding": ' x , label \n 0.1 , été\n2.5, "B"\n0.1,été\xa0\n',
    "spaces alone": "x   label\n 0.1 été\n2.5   B \n0.1 été\n",
    "empty rows": "\nx,label\n\n0.1,été\n,\n2.5,B\n  \n0.1,été\n\n",
    "titles": "Survey, 2nd wave\nExported:,today\n\nx,label\n0.1,été\n2.5,B\n0.1,été\n",
    "Excel's sep line": "sep=;\nx;label;\n0,1;été;\n2,5;B;\n0,1;été\n",
    "header case": "X,LABEL\n0.1,été\n2.5,B\n0.1,été\n",
    "numpy's header": "# x,label\n0.1,été\n2.5,B\n0.1,été\n",
    "decomposed accents": "x,label\n0.1,e\u0301te\u0301\n2.5,B\n0.1,été\n",
    "index and remarks": ',x,label,remark\n0,0.1,été,\n1,2.5,B,"two\nlines"\n2,0.1,été,n/a\n',
}


@pytest.mark.parametrize("text", SAVED_FORMS.values(), ids=SAVED_FORMS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(written, text):
    data = read_observations(written(text), features=["x"])
    assert list(data.counts.items()) == [("été", 2), ("B", 1)]
    assert data.examples == EXAMPLES
    assert read_observations(written(text), label="label").counts == data.counts


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("x,label\n1,A\n2,\n", {}, "line 3: the label is empty"),
        ('label\nA\n""\nB\n', {}, "line 3: the label is empty"),
        ("label\ncat\ndog\nCat\n", {}, r"line 4: the labels 'Cat' and 'cat' \(line 2\) differ only in case"),
        ("label\ncat\ncat.\n", {}, "line 3: .* differ only"),
        ("label\ncat\nc\u200bat\n", {}, "line 3: .* differ only"),
        ("label\ncat\nｃａｔ\n", {}, "line 3: .* differ only"),
        ("x,label\n1,A\n2\n", {}, "line 3: the row has 1 cell but the table has 2 columns"),
        ("label,x\nA,1,5\n", {}, "line 2: the row has 3 cells"),
        ("label,x,\nA,1,5\n", {}, "line 2: the row has 3 cells"),
        ('x,label\n"a\nb",A\n1,"B\n2,C\n', {}, "line 4: the row cannot be split"),
        (b"label\n" + b"A\n" * 9000 + b"\xe9t\xe9\n", {}, "line 9002: the text is not UTF-8"),
        ("label\nA\n".encode("utf-16"), {}, "line 1: the text is not UTF-8"),
        ("label\nA\n".encode("utf-16-le"), {}, "line 1: the text is not UTF-8"),
        ("label\nA\n", {"encoding": "no such"}, "not a text encoding"),
        ("", {}, "no header"),
        ("label\n", {}, "no observations"),
        ("A\nB\nA\n", {}, "line 1: the heading 'A' is also a label on line 3"),
        ("A\nB\nB\n", {"labels": "AB"}, "the heading 'A' is also a label"),
        ("C\nA\nA\n", {}, "may be an observation"),
        ('label\n"A\nB"\n', {}, "line 2: .* stray quote"),
        ("7\n1\n1\n", {}, "may be an observation"),
        ("label\nA\nlabel\nB\n", {}, "repeated header"),
        ("My pets\nanimal\ncat\ncat\n", {}, "or a title"),
        ("Pets\nanimal\ncat\ncat\n", {}, "or a title"),
        ("sep=,\nanimal\ncat\ncat\n", {}, "or a title"),
        ("fog\nsun\nsun\nrain\n", {}, "line 1: 'fog' may be an observation.* --label .* --no-header"),
        ("AB\nA\nO\nA\n", {}, "may be an observation"),
        ("NaN\n1\n2\n", {}, "may be an observation"),
        ("-1.5\n1\n2\n", {}, "may be an observation"),
        ("y\nn\nn\n", {}, "may be an observation"),
        ("A,20\nB,30\n", {}, "--label .* --count.* --no-header"),
        ("Survey,\nday,weather\n1,sun\n", {}, "line 2: say which of 'day', 'weather'"),
        ("| id | label |\n|---|---|\n| 1 | A |\n", {}, "line 2: '---' may be a rule"),
        ("label,n\nA,2\nB,3\nAll,5\n", {"count": "n"}, "line 4: 'All' may be a row of totals"),
        ("label,n\nTotal,5\nA,2\nB,3\n", {"count": "n"}, "line 2: 'Total' may be a row of totals"),
        ("word\nthe\nclass\nthe\n", {}, "line 2: this looks like data"),
        ("id,animal\n1,cat\n", {}, "say which of 'id', 'animal' holds the labels"),
        (
            "Pets\nid;animal\n1;cat\n",
            {"label": "kind"},
            "line 2: there is no column 'kind'; choose from 'id', 'animal'",
        ),
        ("true label\nNew York\nSan Jose\n", {}, "spaces may separate columns"),
        ("a,a\n1,2\n", {"label": "a"}, "could each be meant"),
        ("label,x\nA,1\n", {"label": "x", "features": ["x"]}, "named twice"),
        ("label\nA\nD\n", {"labels": "ABC"}, "line 3: 'D' is not in the label space"),
        ("label\n1\n", {"labels": [1, "1"]}, "written like another"),
        ("label,count\nA,20\nB,30\n", {}, "may hold counts"),
        ("label,n\nA,2\nB,-1\n", {"count": "n"}, "line 3: a count must be a whole number"),
        ("label,n\nA,2.5\n", {"count": "n"}, "line 2: a count must be a whole number"),
        ("label,n\nA,2\nB,3\nTotal,5\n", {"count": "n"}, "line 4: 'Total' may be a row of totals"),
        ("label;n\nA;1.000\n", {"count": "n"}, "line 2: .* decimals or thousands"),
        ("label\tn\nA\t1,000\n", {"count": "n"}, "line 2: .* decimals or thousands"),
        ("label,x\nA,NaN\n", {"features": "x"}, "line 2: the value in column 'x' must be a number"),
        ("label,x\nA,\n", {"features": "x"}, "line 2: the value in column 'x' must be a number"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_line_and_cause(written, content, options, message):
    with pytest.raises(ec.InputError, match=message):
        read_observations(written(content), **options)


@pytest.mark.parametrize(
    ("content", "options", "counts"),
    [
        ("Species\ncat\n\n  \nNew York\ncat\n", {}, {"cat": 2, "New York": 1}),
        ("fog\nsun\nsun\n", {"header": False}, {"fog": 1, "sun": 2}),
        ("weather\nsun\nsun\n", {"label": "weather"}, {"sun": 2}),
        ("weather\nsun\nsun\n", {"labels": ["sun"]}, {"sun": 2}),
        ("Exam grade\nA\n2\nA\n", {}, {"A": 2, "2": 1}),
        ("label,n\nALL,5\nAML,3\n", {"count": "n"}, {"ALL": 5, "AML": 3}),
        ("true label\nNew York\nSan Jose\nNew York\n", {"label": "true label"}, {"New York": 2, "San Jose": 1}),
        ("Class survey\nid,label\n1,A\n2,A\n", {}, {"A": 2}),
        ("Label\nid,label\n1,A\n2,A\n", {}, {"A": 2}),
        ("My pets\nanimal\ncat\n", {"label": "Animal"}, {"cat": 1}),
        ("label\n01\n1\n1.0\nNA\n", {}, {"01": 1, "1": 1, "1.0": 1, "NA": 1}),
        ("label\na\nA\n", {"labels": "Aab"}, {"A": 1, "a": 1, "b": 0}),
        ("label\nlabel\n", {"labels": ["label"]}, {"label": 1}),
        ("label\n1\n1\n", {"labels": range(2)}, {0: 0, 1: 2}),
        ("label\n", {"labels": "AB"}, {"A": 0, "B": 0}),
        ("A\nB\nA\n", {"header": False}, {"A": 2, "B": 1}),
        ("A;2\nB;3\n", {"header": False, "count": "2"}, {"A": 2, "B": 3}),
        ("kind,n\nA,2\nB,0\nA,2\nA,1e30\n", {"count": "n"}, {"A": 10**30 + 4, "B": 0}),
        ("label,count\nA,5\nA,7\n", {}, {"A": 2}),
        ("label;n\nA;1.000\n", {"count": "n", "decimal": ","}, {"A": 1000}),
        ('label,n\nA,"1,000"\nB,"2,000,000"\nC,1.0\n', {"count": "n"}, {"A": 1000, "B": 2000000, "C": 1}),
        ("label\nété\n".encode("cp1252"), {"encoding": "cp1252"}, {"été": 1}),
        ("label\nété\n".encode("utf-16"), {"encoding": "utf-16"}, {"été": 1}),
    ],
)
def test_counts(written, content, options, counts):
    assert list(read_observations(written(content), **options).counts.items()) == list(counts.items())


def test_notes_account_for_every_row_left_out(written):
    notes = " ".join(read_observations(written('Title\nlabel,count\nNA,1\n\n,\nNA,"\nNA,"\n')).notes)
    for part in (
        "header on line 2",
        "1 row above",
        "first on line 6",
        "2 empty rows",
        "'count' is ignored",
        "labels seen",
        "'NA' is a label",
    ):
        assert part in notes


@pytest.mark.parametrize("column", ["count", "N", "seen"])
@pytest.mark.parametrize("header", ["label,{}", "label,{},site"])
def test_with_the_labels_named_a_row_is_one_observation_and_a_note_says_so(written, header, column):
    rows = "".join(f"{header.replace('label', label).format(20)}\n" for label in "AB")
    data = read_observations(written(f"{header.format(column)}\n{rows}"), label="label")
    assert data.counts == {"A": 1, "B": 1}
    assert f"Each row is one observation; the column '{column}' is ignored unless named by --count." in data.notes


def test_decimals_never_pass_through_a_float(written):
    data = read_observations(written("x,label\n0.30000000000000000000001,A\n"), features="x")
    assert list(data.examples) == [((Fraction(3 * 10**22 + 1, 10**23),), "A")]


def test_objects_and_labels_line_up(written):
    data = read_observations(written("x,label,n\n1,0,2\n2,1,0\n3,1,1\n"), features="x", count="n", labels=[0, 1])
    assert (data.objects, data.y) == ([(1,), (1,), (3,)], [0, 0, 1])
    assert data.examples == {((1,), 0): 2, ((3,), 1): 1}


def test_missing_file_and_folder(tmp_path):
    for path in (tmp_path / "none.csv", tmp_path, "a\0b"):
        with pytest.raises(ec.FileError, match="cannot read"):
            read_observations(path)


@given(
    st.lists(st.sampled_from(["A", "a,b", "c;d", 'say "x"', "e\tf", "two words", "é", "$x_", "1,5"]), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, labels, delimiter, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows([("id", "label"), *enumerate(labels)])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(text.getvalue().encode())
    assert read_observations(path).counts == Counter(labels)


def test_memory_follows_the_distinct_values(written):
    path = written("id,label\n" + "".join(f"{row},{'ABC'[row % 3]}\n" for row in range(30000)))
    tracemalloc.start()
    try:
        assert read_observations(path).counts == dict.fromkeys("ABC", 10000)
        assert tracemalloc.get_traced_memory()[1] < 500_000
    finally:
        tracemalloc.stop()
