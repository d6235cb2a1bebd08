"""Range recordings. One that is read must replay, and read the same when it is written out plainly."""

import csv
import io

from sixmeters.errors import UserError
from sixmeters.virtual.recording import read_recording
from sixmeters.workshop.replay import replay, table
from tests.fuzz.helpers import assert_plain, saved

QUICK_RUNS = 200


def seeds():
    walk = "".join(f"a,{n * 100},{min(n, 16) / 2},-79.6\n" for n in range(2, 30))
    clean = f"run,t_ms,measured_m,rssi_dbm\n{walk}a,3000,,\nb,0,1.1,\nb,100,1.1,\nb,200,1.1,\nb,60000,1,\n"
    german = "\ufeffCellar;;\r\n" + clean.replace(",", ";").replace(".", ",").replace("\n", "\r\n")
    return [text.encode() for text in (clean, german, 'T (ms)\t"Measured (m)"\n0\t2\n100.0\n200\t−0.04')]


def check(data):
    try:
        runs = read_recording(saved(data))
    except UserError as error:
        assert_plain(str(error))
        return False
    plain = io.StringIO()
    rows = csv.writer(plain)
    rows.writerow(["run", "t_ms", "measured_m", "rssi_dbm"])
    for name, readings in runs.items():
        assert readings == sorted(readings, key=lambda reading: reading.t_ms)
        rows.writerows((name, t_ms, None if cm is None else cm / 100, dbm) for t_ms, cm, dbm in readings)
    assert read_recording(saved(plain.getvalue().encode())) == runs
    assert_plain(table({name: replay(readings, 600, -90) for name, readings in runs.items()}))
    return True
