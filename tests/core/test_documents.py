import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harnessbook.core.documents import MAX_DEPTH, parse_json, parse_yaml, unfence
from harnessbook.core.errors import UnreadableError
from harnessbook.core.files import decode


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((word, word) for word in ("no", "yes", "off", "12:30", "1_000", "=", "1.0.0", "0b1")),
        ("2026-05-14T15:51:31Z", "2026-05-14T15:51:31Z"),
        ("010", 10),
        ("0x1F", 31),
        ("1e3", 1000.0),
        ("-.5", -0.5),
        ("True", True),
        ("~", None),
        ("'7'", "7"),
        ("!!str 7", "7"),
        ("1e999", "1e999"),
        ("9" * 5000, "9" * 5000),
    ],
)
def test_scalars_follow_yaml_1_2(text, value):
    found = parse_yaml(f"key: {text}").value["key"]
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize("separator", "\x85\u2028\u2029")
def test_only_a_line_feed_ends_a_line(separator):
    document = parse_yaml(f"a: x{separator}y\n# Not{separator}hidden: true\nb: 1\n")
    assert (document.value, document.line_of(["b"])) == ({"a": "x y", "b": 1}, 3)


def test_merge_keys_do_not_merge_and_all_keys_are_text():
    assert parse_yaml("a: &x {1: b}\nc: {<<: *x}").value == {
        "a": {"1": "b"},
        "c": {"<<": {"1": "b"}},
    }


_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("a: 1\nname: Phase 1: types\n", "is not valid YAML", 2),
        ("a: 1\nb: 2\na: 3\n", "repeats the key `a`", 3),
        ("a: 1\n---\nb: 2\n", "more than one YAML document", 2),
        ("a: &x [*x]\n", "unfinished anchor", 1),
        ("a: 1\nb: \x00\n", "is not valid YAML", 2),
        ("[" * 200 + "]" * 200, f"more than {MAX_DEPTH} levels", 1),
        ("[" * 100_000, "nested more than 100 levels", 1),
        (_BOMB, "aliases that expand", 16),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_name_cause_and_line(text, cause, line):
    with pytest.raises(UnreadableError, match=cause) as caught:
        parse_yaml(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    "text", ["[" * 200 + "]" * 200, "[" * 100_000, '"\\ud800"', '{"a": 1,}'], ids=len
)
def test_json_that_later_stages_could_not_handle_is_refused(text):
    with pytest.raises(UnreadableError):
        parse_json(text)


def test_json_in_a_yaml_file_may_repeat_a_key():
    assert parse_yaml('{"a": 1, "a": 2}').value == {"a": 2}


def test_a_fenced_block_keeps_its_line_numbers():
    document = parse_yaml(
        unfence("Here it is:\n\n```yaml\na: 1\nb:\n  - x\n  - y\n```\nDone: yes: no\n")
    )
    assert document.value == {"a": 1, "b": ["x", "y"]}
    assert [document.line_of(place) for place in (["a"], ["b", 1], ["b", 1, "absent"])] == [4, 7, 7]


def test_a_fence_inside_a_value_is_left_alone():
    text = "note: |\n  ```yaml\n  a: 1\n  ```\n"
    assert unfence(text) == text


def test_line_ends_and_byte_order_mark_do_not_matter():
    assert decode(b"\xef\xbb\xbfa\r\nb\rc") == "a\nb\nc"


def test_text_that_is_not_utf_8_says_so():
    with pytest.raises(UnreadableError, match="not UTF-8") as caught:
        decode("a\ncafé".encode("latin-1"))
    assert caught.value.line == 2


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(max_codepoint=0x2FFF)),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("ab -:#"), inner),
    max_leaves=12,
)


@given(_JSON)
def test_the_yaml_builder_agrees_with_json(value):
    assert parse_yaml(f"value: {json.dumps(value)}").value == {"value": value}


@given(st.text("ab: -[]{},&*!|>'\"#?%\n\t1.", max_size=40))
def test_any_text_gives_a_json_value_or_a_clear_error(text):
    try:
        value = parse_yaml(text).value
    except UnreadableError as error:
        assert error.cause
    else:
        assert json.loads(json.dumps(value, allow_nan=False)) == value
