from tests.project import protocol_types


def test_the_scripts_types_are_those_of_the_server():
    assert protocol_types.TARGET.read_text() == protocol_types.generated()
