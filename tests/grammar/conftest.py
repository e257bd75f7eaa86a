import pytest


@pytest.fixture(scope="session")
def table(seat):
    return seat("sw", "d100").session


@pytest.fixture(scope="session")
def parser(table):
    return table.library.parser


@pytest.fixture(scope="session")
def names(table):
    return table.library.names(table.table)
