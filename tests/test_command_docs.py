"""The commands in the analyst's pages, run as they are written."""

import re
import shlex
from pathlib import Path

from commands import rows, succeed

DOCS = Path(__file__).parents[1] / "docs"


def commands(name):
    blocks = re.findall(r"```sh\n(.*?)```", (DOCS / name).read_text(encoding="utf-8"), re.DOTALL)
    return [shlex.split(line) for line in "".join(blocks).replace("\\\n", "").splitlines()]


def test_the_documented_commands_run(in_tmp_path):
    own_data, choosing = commands("own-data.md"), commands("choosing.md")
    for program, *arguments in own_data + [each for each in choosing if each not in own_data]:
        assert program == "surescreen"
        succeed("", *arguments)
    ranking = rows("results/ranking.csv")
    assert (len(ranking), ranking[0]["feature"]) == (7399, "gene_4131")
    assert len(rows("predictions.csv")) == 240
    assert "gene_4131" not in {row["feature"] for row in rows("adjusted/ranking.csv")}
