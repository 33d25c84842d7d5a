import pytest

from harnessbook.core.errors import HarnessbookError
from harnessbook.sources.project import ADR_FOLDERS, find_root, open_project
from tests.support.projects import write_tree


@pytest.mark.parametrize("folder", ADR_FOLDERS)
def test_an_adr_log_needs_no_config(tmp_path, folder):
    write_tree(tmp_path, {f"{folder}/0001-a.md": "", ".git/HEAD": ""})
    assert find_root(tmp_path / folder) == tmp_path
    assert open_project(tmp_path).adrs == tmp_path / folder


def test_adr_dir_names_the_log(tmp_path):
    write_tree(
        tmp_path, {".adr-dir": "notes/choices\r\n", "notes/choices/0001-a.md": "", "adrs/x.md": ""}
    )
    assert open_project(tmp_path).adrs == tmp_path / "notes/choices"


def test_a_harness_above_beats_schemas_nearby(tmp_path):
    write_tree(tmp_path, {".git/HEAD": "", ".pi/harness/README.md": "", "api/schemas/a.json": "{}"})
    assert find_root(tmp_path / "api") == tmp_path


def test_the_search_stops_at_the_repository(tmp_path):
    write_tree(tmp_path, {"harnessbook.toml": "", "inner/.git/HEAD": "", "inner/src/a.py": ""})
    assert find_root(tmp_path / "inner/src") == tmp_path / "inner/src"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("harnessbook.toml", '\ufeffsite_name = "Shop"\r\nadrs = "notes"\r\n'),
        ("pyproject.toml", '[tool.harnessbook]\nsite_name = "Shop"\nadrs = "./notes/"\n'),
    ],
)
def test_config_overrides_the_defaults(tmp_path, name, text):
    project = open_project(write_tree(tmp_path, {name: text, "notes/a.md": ""}))
    assert (project.name, project.adrs) == ("Shop", tmp_path / "notes")


def test_a_site_name_may_hold_any_script(tmp_path):
    name = "Caf\u00e9\u00a0\U0001f469\u200d\U0001f527"
    assert (
        open_project(write_tree(tmp_path, {"harnessbook.toml": f'site_name = "{name}"'})).name
        == name
    )


def test_a_pyproject_that_does_not_name_us_may_be_broken(tmp_path):
    assert open_project(write_tree(tmp_path, {"pyproject.toml": "[["})).name == tmp_path.name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '\nsite_nme = "x"',
            "harnessbook.toml:2 has the unknown key `site_nme`; did you mean `site_name`",
        ),
        ("site_name = 3", "harnessbook.toml:1 must give `site_name` one line of text"),
        ('repo_url = "javascript:alert(1)"', r"must give `repo_url` an http\(s\) URL"),
        ('adrs = "absent"', "sets `adrs` to absent, not a folder in the project"),
        ('schemas = ".."', "not a folder in the project"),
        ('settings_template = ".env"', "not a file in the project"),
        ("site_name = ", "is not valid TOML"),
    ],
)
def test_a_bad_config_names_its_fault(tmp_path, text, message):
    with pytest.raises(HarnessbookError, match=message):
        open_project(write_tree(tmp_path, {"harnessbook.toml": text, ".env": "A=1"}))
