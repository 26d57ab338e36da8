from kbuild.cli.output import Format, print_rows


def test_a_long_table_has_a_line_for_each_row(capsys):
    print_rows([{"name": f"a\n{'b' * (number % 3)}\x1b", "count": number} for number in range(1001)], Format.TABLE)
    lines = capsys.readouterr().out.splitlines()
    assert (len(lines), lines[0], lines[1], lines[-1]) == (1002, "name   count", "a �        0", "a b�    1000")
