import inspect
import typing

import pytest

import downrange


@pytest.mark.parametrize("name", ["fly", "trial", "evolve", "evaluate", "plan", "propagate"])
def test_the_annotations_of_a_function_can_be_read_at_run_time(name: str) -> None:
    function = getattr(downrange, name)
    assert set(typing.get_type_hints(function)) == {
        *inspect.signature(function).parameters,
        "return",
    }


@pytest.mark.parametrize("name", downrange.typing.__all__)
def test_a_public_type_can_be_part_of_a_users_annotation(name: str) -> None:
    assert type(None) in typing.get_args(getattr(downrange.typing, name) | None)
