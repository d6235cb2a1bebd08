import pytest

from sixmeters.errors import UserError
from sixmeters.virtual import recording
from sixmeters.virtual.recording import Reading, read_recording

CLEAN = "run,t_ms,measured_m,rssi_dbm\na,0,1.25,-79.6\na,100,,\nb,0,6.1,\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "walk.csv"
        path.write_bytes(text.encode(encoding))
        return read_recording(path)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\n\n,,,\n"),
        CLEAN.replace("-", "−").replace("100", "100.0").replace("1.25", '"1,25"'),
        "Walk in the cellar, Friday\n\n" + CLEAN,
        CLEAN.replace("run,t_ms,measured_m,rssi_dbm", '"Run",T (ms),Measured (m),RSSI dBm'),
        "note,measured_m,rssi_dbm,t_ms,run\nx,1.25,-80,0,a\ny,6.1,,0,b\nz,,,100,a",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, text):
    assert read(text) == {"a": [Reading(0, 125, -80), Reading(100, None, None)], "b": [Reading(0, 610, None)]}


def test_only_time_and_distance_are_needed(read):
    assert read("t_ms,measured_m\n0,2\n100\n200,-0.04") == {
        "r0": [(0, 200, None), (100, None, None), (200, 0, None)]
    }


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b,100,nan,", "measured_m is 'nan'"),
        ("b,100,inf,", "measured_m is 'inf'"),
        ("b,100,-3,", "measured_m is '-3'"),
        ("b,100,far,", "measured_m is 'far'"),
        ("b,100,2,79", "rssi_dbm is '79'"),
        ("b,,2,", "t_ms is ''"),
        ("b,-5,2,", "t_ms is '-5'"),
        ("b,1.000,2,", "whole milliseconds"),
        ("a,50,2,", "time goes back from 100 to 50"),
        ("b,100,2,5,-80", "more cells than the header"),
        (",100,2,", "run is ''"),
        ("\x1b[2J,100,2,", r"run is '\\x1b"),
        ('b,100,"2', "a quote is misplaced"),
        ('b,100,"2"m,', "a quote is misplaced"),
    ],
)
def test_a_bad_row_is_named_by_its_line(read, row, cause):
    with pytest.raises(UserError, match=f"walk.csv:6: .*{cause}"):
        read(f"A title\n{CLEAN}{row}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        ("time,metres\n0,1", "no header"),
        ("t_ms,measured_m\n", "no readings"),
        ("t_ms,measured_m,measured_m\n0,1,2", "two columns are named measured_m"),
    ],
)
def test_a_file_that_is_no_recording_is_refused(read, text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


def test_a_file_that_cannot_be_read_is_refused(read, tmp_path, monkeypatch):
    with pytest.raises(UserError, match="cannot be read"):
        read_recording(tmp_path / "absent.csv")
    with pytest.raises(UserError, match="save it as CSV UTF-8"):
        read(CLEAN, "utf-16")
    monkeypatch.setattr(recording, "MAX_BYTES", len(CLEAN) - 1)
    with pytest.raises(UserError, match="MB at most"):
        read(CLEAN)
