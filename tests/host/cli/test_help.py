from pathlib import Path

from click.testing import CliRunner

from sixmeters.cli import main


def run(*arguments):
    return CliRunner().invoke(main, arguments, terminal_width=78)


def test_no_summary_of_a_command_is_cut_short():
    for group in [], ["range"]:
        assert "..." not in run(*group, "--help").output.partition("Commands:")[2]


def test_the_help_says_where_the_examples_are():
    assert Path(run("--help").output.splitlines()[-1].strip(), "escape-room.yaml").is_file()


def test_a_misspelt_command_gets_the_nearest():
    result = run("serv")
    assert result.exit_code == 2
    assert "did you mean serve?" in result.output
