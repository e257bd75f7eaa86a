import dataclasses
import pickle
from dataclasses import FrozenInstanceError, field

import pytest
from pydantic import TypeAdapter, ValidationError

from rules.records import dataclass


@dataclass(frozen=True)
class Kept:
    value: int


@pytest.fixture
def child():
    """A class that nothing has used yet."""

    @dataclass(frozen=True)
    class Parent:
        name: str
        note: str = field(default="", compare=False)

    @dataclass(frozen=True, kw_only=True)
    class Child(Parent):
        size: int = 1

    return Child


def test_it_is_a_frozen_dataclass(child):
    one = child("a", "first", size=2)
    assert {one, child("a", "second", size=2)} == {one}
    assert one != dataclasses.replace(one, size=3)
    assert repr(one).endswith("Child(name='a', note='first', size=2)")
    with pytest.raises(FrozenInstanceError):
        one.size = 3


def test_its_fields_are_known_before_any_instance(child):
    assert [one.name for one in dataclasses.fields(child)] == ["name", "note", "size"]
    assert child.__match_args__ == ("name", "note")


def test_pydantic_may_be_its_first_user(child):
    assert TypeAdapter(child).validate_json('{"name": "a"}') == child("a")
    with pytest.raises(ValidationError):
        TypeAdapter(child).validate_json('{"name": "a", "size": "big"}')


def test_an_instance_made_as_pickle_makes_it_is_frozen_too(child):
    one = object.__new__(child)
    vars(one).update(name="a", note="", size=1)
    with pytest.raises(FrozenInstanceError):
        one.size = 3
    assert one == child("a")
    assert pickle.loads(pickle.dumps(Kept(4))) == Kept(4)


def test_a_method_of_its_own_stays():
    @dataclass(frozen=True)
    class Own:
        value: int

        def __repr__(self):
            return "own"

    assert repr(Own(1)) == "own"


def test_records_of_different_classes_are_unequal_even_with_no_fields():
    @dataclass(frozen=True)
    class Undo:
        pass

    @dataclass(frozen=True)
    class Redo(Undo):
        pass

    assert len({Undo(), Undo(), Redo()}) == 2
