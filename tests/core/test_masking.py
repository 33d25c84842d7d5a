import pytest

from harnessbook.core.masking import mask_text, mask_value
from tests.support.corpus import CORPUS, needs_corpus
from tests.support.secrets import PLANTED


@pytest.mark.parametrize(("text", "secret"), PLANTED)
@pytest.mark.parametrize("frame", ["{}", "Before\n({}).\nAfter", "run `{}`\n"])
def test_a_secret_is_masked_on_its_own_lines(text, secret, frame):
    masked = mask_text(frame.format(text))
    assert secret not in masked
    assert masked.count("\n") == frame.format(text).count("\n")
    assert mask_text(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "token_usage: 250, key_paths: [a], input_tokens=15381, key_bet: caching",
        "019e272f-3eef-7107-9712-ce281de55707-1778773891854",
        "sha256 86561eb092b92fa43f221bfc6305de8d5afe10d43c5f577b9bf15a71bda051c6",
        "task-clarification-gate-for-large-plans and risk-register-entries-2026",
        "sk-learn-compatible-estimator-interface",
        "Use bearer authentication. The token: a short string that names the user.",
        "API_KEY=$API_KEY, TOKEN=${TOKEN}, password=<your password>, OPENAI_API_KEY=",
        "Set `API_KEY=` and `OTHER` in the file",
        "HARNESS_TOKEN_BUDGET=50000 check_pass: true SSH_KEY_PATH=./keys/id_ed25519",
        "https://example.com/home/about and src/home/page.tsx and GET /users/42",
        'token = lexer.next()\npassword = request.form["pw"]\ntoken: AuthToken\nid-token: write',
        "GET /home/dashboard, HARNESS_MAX_TOKEN=4096, mysql -P 3306 -p, the password is hashed",
        "| DB_PASSWORD | Required in production |",
        "git@example.com:team/shop.git and http://localhost:8080/a@b",
        "The header -----BEGIN PRIVATE KEY----- opens a key, and prose follows.",
    ],
)
def test_ordinary_text_is_kept(text):
    assert mask_text(text) == text


def test_a_home_path_keeps_its_tail():
    assert mask_text("in /home/wren9/shop/app.py") == "in ~/shop/app.py"


def test_values_are_masked_by_their_key():
    value = {
        "password": 1234,
        "credentials": {"user": ["wren9"]},
        "env": [{"name": "API_KEY", "value": "plain"}, {"name": "MODE", "value": "plain"}],
        "token_usage": {"round_total": 250},
        "auth_token": None,
        "api_keys": ["abc"],
    }
    assert mask_value(value) == {
        "password": "[masked]",
        "credentials": {"user": ["[masked]"]},
        "env": [{"name": "API_KEY", "value": "[masked]"}, {"name": "MODE", "value": "plain"}],
        "token_usage": {"round_total": 250},
        "auth_token": None,
        "api_keys": ["[masked]"],
    }


def test_masked_keys_stay_distinct():
    assert list(mask_value({"/home/a": 1, "/home/b": 2}).values()) == [1, 2]


def test_control_characters_and_direction_overrides_are_made_visible():
    assert mask_text("a\x1b[2Jb\u202ec\td") == "a\\u001b[2Jb\\u202ec\td"


@needs_corpus
def test_the_corpus_prose_is_untouched():
    paths = [*CORPUS.glob("ultimate-pi/**/*.md"), *CORPUS.glob("ultimate-pi/**/*.yaml")]
    paths += [*CORPUS.glob("ultimate-pi/**/*.template"), *CORPUS.glob("adr-logs/**/*.md")]
    assert len(paths) > 100
    for path in paths:
        text = path.read_text("utf-8")
        assert mask_text(text) == text, path


@pytest.mark.parametrize("before", range(2**16 - 5, 2**16 + 1))
def test_a_secret_is_found_wherever_a_long_text_is_sliced(before):
    text, secret = PLANTED[0]
    assert secret not in mask_value([" " * before + text])[0]
