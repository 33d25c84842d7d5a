import pytest

from harnessbook.contracts.names import class_name, item_name, module_name, renamed_fields
from tests.contracts.folders import folder_of


@pytest.mark.parametrize(
    ("file", "title", "module", "name"),
    [
        ("plan-packet.schema.json", "PlanPacket", "plan_packet", "PlanPacket"),
        ("events/runStarted.schema.yaml", None, "events_run_started", "EventsRunStarted"),
        ("class.json", "HTTP request (v2)", "class_", "HTTPRequestV2"),
        ("2fa.json", "2FA", "schema_2fa", "Schema2FA"),
        ("__init__.json", "None", "init", "NoneSchema"),
        ("model.json", "!!", "model", "ModelSchema"),
    ],
)
def test_module_and_class(file, title, module, name):
    (schema,) = folder_of({file: {"type": "object", **({"title": title} if title else {})}}).schemas
    assert (module_name(schema), class_name(schema)) == (module, name)


def test_items_are_singular_only_where_that_is_certain():
    lists = ("Checks", "Entries", "RootCauses", "Status", "Evidence")
    items = ["Check", "Entry", "RootCausesItem", "StatusItem", "EvidenceItem"]
    assert list(map(item_name, lists)) == items


def test_a_usable_field_name_is_never_taken_by_another():
    renamed = renamed_fields(["a-b", "a_b", "_x", "class", "Cart", "dryRun"], {"Cart"})
    assert renamed == {"a-b": "a_b_", "_x": "x", "class": "class_", "Cart": "Cart_"}
