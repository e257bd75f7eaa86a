import pickle

import pytest
from pydantic import TypeAdapter, ValidationError

from rules.records import Record, replace, stated_fields


class Parent(Record):
    name: str


class Child(Parent, kw_only=True, tag_field="kind", tag="child"):
    size: int = 1


def test_it_is_frozen():
    one = Child("a", size=2)
    assert {one, Child("a", size=2)} == {one}
    assert one != replace(one, size=3)
    assert pickle.loads(pickle.dumps(one)) == one
    with pytest.raises(AttributeError):
        one.size = 3


def test_pydantic_validates_it():
    assert TypeAdapter(Child).validate_json('{"name": "a"}') == Child("a")
    assert TypeAdapter(Child).validate_json('{"kind": "child", "name": "a"}') == Child("a")


@pytest.mark.parametrize("text", ['"size": "big"', '"kind": "parent"', '"colour": 1'])
def test_pydantic_refuses_a_wrong_field(text):
    with pytest.raises(ValidationError):
        TypeAdapter(Child).validate_json(f'{{"name": "a", {text}}}')


def test_only_what_is_off_its_default_is_stated():
    assert stated_fields(Child("a")) == {"name": "a"}
    assert stated_fields(Child("a", size=2)) == {"name": "a", "size": 2}


def test_records_of_different_classes_are_unequal_even_with_no_fields():
    class Undo(Record):
        pass

    class Redo(Undo):
        pass

    assert len({Undo(), Undo(), Redo()}) == 2
