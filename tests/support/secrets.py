"""Made-up secrets, each with the part that must never be shown.

They are put together here, so that secret scanners do not take this file for a leak.
"""

_BODY = "Zq7Lm2Xv9Rt4Bn8Kc3Wd6Hs1Jf5Gp0Ya"
_PEM = "PRIVATE KEY-----"

PLANTED = [
    *(
        (prefix + _BODY, _BODY)
        for prefix in ("ghp_", "github_pat_", "glpat-", "sk-", "sk-ant-api03-")
    ),
    *((prefix + _BODY, _BODY) for prefix in ("sk_live_", "xoxb-", "AIza", "npm_", "hf_", "phx_")),
    ("AKIA" + "Q7LM2XV9RT4BN8KC", "Q7LM2XV9RT4BN8KC"),
    (f"eyJhbGciOiJIUzI1NiJ9.{_BODY}.{_BODY}", _BODY),
    (f"-----BEGIN RSA {_PEM}\n{_BODY}\nAB==\n-----END RSA {_PEM}", _BODY),
    (f"-----BEGIN {_PEM}\\n{_BODY}{_BODY}", _BODY),
    (f"Authorization: Bearer {_BODY}", _BODY),
    ("Authorization: Basic dXNlcjpodW50ZXIy", "dXNlcjpodW50ZXIy"),
    ("postgres://app:hunter@two@db.example/shop", "hunter"),
    ("redis://:hunter2@localhost", "hunter2"),
    (f"https://example.com/cb?access_token={_BODY}&page=2", _BODY),
    ("DB_PASSWORD=swordfish", "swordfish"),
    ("PGPASSWORD=swordfish psql", "swordfish"),
    ('export API_KEY="sword fish"', "sword fish"),
    (f"SECRET_KEY_BASE={_BODY}", _BODY),
    ('{"clientSecret": "swordfish"}', "swordfish"),
    ("password: swordfish", "swordfish"),
    ("**Password:** `swordfish`", "swordfish"),
    ("login --password sw0rdfish --verbose", "sw0rdfish"),
    ("curl -u admin:swordfish localhost", "swordfish"),
    ("postgres://app:sw@rd/fish@db", "fish"),
    ("Server=db;User Id=sa;Pwd=swordfish;", "swordfish"),
    ("SMTP_PW=swordfish", "swordfish"),
    ("<password>swordfish</password>", "swordfish"),
    ("CREATE ROLE app WITH PASSWORD 'swordfish';", "swordfish"),
    ("the password is sw0rdfish, as agreed", "sw0rdfish"),
    ("| DB_PASSWORD | sw0rdfish |", "sw0rdfish"),
    ("mysql -u app -pswordfish shop", "swordfish"),
    ("docker login -u app -p swordfish", "swordfish"),
    ("/home/wren9/shop/app.py", "wren9"),
    ("file:///Users/wren9/shop", "wren9"),
    ("C:\\Users\\Wren9 Alder\\shop", "Alder"),
    ("C:\\\\Users\\\\wren9\\\\shop", "wren9"),
    ("/mnt/c/Users/wren9", "wren9"),
    ("~/.pi/agent/sessions/--home-wren9-shop--/x.jsonl", "wren9"),
    ("sessions\\--C--Users-wren9-shop--", "wren9"),
]
