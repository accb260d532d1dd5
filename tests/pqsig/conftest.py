import random

import pytest

from tests.host import builds


@pytest.fixture(params=builds.BUILDS)
def each_library(request):
    return builds.load(request.param)


@pytest.fixture
def library():
    return builds.load("limb64")


@pytest.fixture
def chance(request):
    return random.Random(request.node.name)
