from importlib import import_module

import pytest

from assistant.conversation import dispatch

SELF_LISTED = {
    kind: handler
    for module in dispatch.SELF_LISTED
    for kind, handler in import_module(f"assistant.handlers.{module}").HANDLERS.items()
}


@pytest.mark.parametrize("kind", dispatch.ROUTES)
def test_every_route_names_a_handler(kind):
    assert dispatch.handler_of(kind).__name__ == dispatch.ROUTES[kind].rpartition(".")[2]


def test_a_module_may_list_its_own_handlers():
    assert {kind: dispatch.handler_of(kind) for kind in SELF_LISTED} == SELF_LISTED
