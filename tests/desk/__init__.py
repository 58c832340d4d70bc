import pytest

pytest.register_assert_rewrite("tests.desk.second_opinion")
