import os
import subprocess

import pytest

from kbuild.errors import NameNotResolvedError
from tests.support import contents, run_cli

FILES = {
    "port/__init__.py": "",
    "port/gauge.py": '''
        """Copyright 2031 Acme Corp. All rights reserved."""
        from port.alarm import FloodAlarm
        class TideGauge:
            """The tide gauge at the steel mill. It returns the value of a helper."""
            def read(self): FloodAlarm().ring()
    ''',
    "port/alarm.py": "from port import gauge\nclass FloodAlarm:\n    def ring(self): ...\nclass Mill: ...",
    "notes.txt": "Acme Corp owns the steel mill. The FloodAlarm is loud. Mill workers hate it.",
}


def pairs(base, pattern):
    return {(row["a"], row["b"]) for row in base.query(cypher=f"MATCH {pattern} RETURN a.name AS a, b.name AS b")}


def names(rows):
    return [row["name"].rpartition(".")[2] for row in rows]


def git(folder, *arguments, author="Ada Byrne <ada@acme.test>"):
    name, _, address = author.removesuffix(">").partition(" <")
    identity = ["-c", f"user.name={name}", "-c", f"user.email={address}"]
    environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True, env=environment)


def test_code_and_documents_share_concepts_and_an_update_equals_a_fresh_build(kb, project):
    folder = project(FILES)
    status = kb.load(folder).status
    assert (status.sources[0]["files"], list(status.skipped)) == (4, [])
    mentioned = pairs(kb, "(a:Code)-[:MENTIONS]->(b)")
    assert {("TideGauge", "steel mill"), ("TideGauge", "tide gauge")} <= mentioned
    assert not {"Acme Corp", "value", "helper"} & {concept for _, concept in mentioned}
    assert pairs(kb, "(a:Document)-[:REFERS_TO]->(b:Class)") == {("notes", "FloodAlarm")}
    assert names(kb.code.about("tide gauge")) == ["TideGauge"]
    assert [row["cycle"] for row in kb.code.cycles("gauge")] == ["port.gauge → port.alarm → port.gauge"]

    kb.curate.ignore("tide gauge")
    assert ("TideGauge", "tide gauge") not in pairs(kb, "(a:Code)-[:MENTIONS]->(b)")
    project({"port/alarm.py": "\nclass Siren: ...\nclass FloodAlarm(Siren):\n    def ring(self): ..."})
    kb.load()
    assert not kb.code.cycles()
    updated = contents(kb)
    kb.remove(folder)
    assert contents(kb) == []
    kb.load(folder)
    assert contents(kb) == updated


def test_authors_reach_their_files_and_their_mail_and_no_configured_program_runs(kb, project, tmp_path):
    mail = "From: A. Byrne <Ada@acme.test>\nTo: omar@acme.test\nSubject: Noise\nDate: 3 Mar 2031 10:00 +0000\n\n"
    folder = project({"old.py": "class FloodAlarm:\n    pass\n", "a.eml": f"{mail}The FloodAlarm rings all night."})
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Begin")
    git(folder, "mv", "old.py", "alarm.py")
    git(folder, "commit", "-m", "Rename", author="Omar Haddad <omar@home.test>")
    witness, program = tmp_path / "ran", tmp_path / "program"
    program.write_text(f"#!/bin/sh\ntouch '{witness}'\n")
    program.chmod(0o755)
    for setting in ("core.fsmonitor", "core.pager", "diff.external", "diff.own.textconv", "gpg.program"):
        git(folder, "config", setting, str(program))
    git(folder, "config", "log.showSignature", "true")
    project({".gitattributes": "* diff=own"})

    kb.load(folder)
    assert not witness.exists()
    authors = {row["author"]: (row["commits"], row["correspondent"]) for row in kb.show("FloodAlarm").authors}
    assert authors == {"Ada Byrne": (1, "A. Byrne"), "Omar Haddad": (1, None)}
    assert [(row["person"], row["naming"], row["author"]) for row in kb.code.discussed("FloodAlarm")] == [
        ("A. Byrne", 1, True)
    ]


def test_questions_about_the_example_code(example_kb):
    code = example_kb.code
    assert names(code.hierarchy("ElectricFerry")) == ["Ferry", "Vessel"]
    assert {row["name"].rpartition(".")[2]: row["depth"] for row in code.dependents("ChargingStation")} == {
        **{"Berth": 1, "ElectricFerry": 1, "Sailing": 2, "Ferry": 2, "DieselFerry": 2, "Timetable": 3, "FareTable": 3}
    }
    assert names(code.dependents("ChargingStation.minutesToCharge()")) == ["turnaroundMinutes"]
    assert [sorted(row["members"]) for row in code.cycles("timetable")] == [
        ["varrow.booking.Sailing", "varrow.booking.Timetable"]
    ]
    assert names(code.central(limit=2)) == ["Vessel", "Berth"]
    assert names(code.about("electric ferry"))[0] == "ElectricFerry"
    assert "ElectricFerry" in names(example_kb.drill("across", "electric ferry"))
    assert "Ferry" in names(example_kb.drill("up", "ElectricFerry"))
    with pytest.raises(NameNotResolvedError) as ambiguous:
        code.dependents("turnaroundMinutes")
    assert len(ambiguous.value.suggestions) == 3


def test_show_tells_a_class_from_the_concept_of_its_name(example_kb):
    page = example_kb.show("Ferry")
    assert (page.code["name"], page.code["line"]) == ("varrow.fleet.Ferry", 4)
    assert names(example_kb.show("ferry").code)[0] == "Ferry"
    assert "Notes on the booking system" in run_cli(example_kb, "show", "FareTable").stdout
