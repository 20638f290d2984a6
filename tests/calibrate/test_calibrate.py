"""cutout calibrate, from photos to a profile that segment uses."""

import json
import statistics
from array import array
from pathlib import Path
from typing import Any

from cli.program import ROOT, ProgramTest, disc, photo, png, read, records, trimap, write

BLANK = ROOT / "tests/profile/version-1.json"
PHOTOS = ("in", "--truth=truth", "--trimaps=bands", "--rows=900")


def models(path: str | Path) -> Any:
    return json.loads(Path(path).read_text(), parse_float=lambda text: array("f", [float(text)])[0])["models"]


class Calibrate(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        for seed, radius in enumerate((14, 18, 22)):
            subject = disc(radius)
            write(f"in/{seed}.png", photo(seed, subject))
            write(f"truth/{seed}.mask.png", png(lambda x, y, inside=subject: [255 * ((x, y) in inside)]))
            write(f"bands/{seed}.png", trimap(8, 28))

    def test_a_blank_profile_learns_to_segment(self) -> None:
        write("in/unseen.png", photo(9, disc(24)))
        flags = ("--profile", BLANK, "--weak-prior", "-o", "p.json", "--draws=d.jsonl")
        table = self.cutout("calibrate", *PHOTOS, *flags, says="want of a truth: 1").out
        self.cutout("segment", "in/unseen.png", "--trimap=bands/0.png", "--profile=p.json", "--mask=m.png")
        self.assert_close(read("m.png").subject(), disc(24))

        fitted = models("p.json")["band"]["rounds"]
        rows = [line.split() for line in table.splitlines() if line and not line.startswith(("hint ", "parameter "))]
        self.assertEqual(len(rows), sum(len(entry["weights"]) + 2 for entry in fitted))
        for (name, *numbers), record in zip(rows, records("d.jsonl"), strict=True):
            mean, low, high, rhat, ess = map(float, numbers)
            entry = fitted[record["round"] - 1]
            saved = entry["weights"] | dict(zip(("threshold_low", "threshold_high"), entry["thresholds"], strict=True))
            self.assertEqual((record["version"], record["hint"], record["parameter"]), (1, "band", name))
            self.assertEqual([len(chain) for chain in record["chains"]], [1000] * 4)
            self.assertAlmostEqual(statistics.fmean(map(statistics.fmean, record["chains"])), mean, delta=1e-4)
            self.assertAlmostEqual(saved[name], mean, delta=1e-4)
            self.assertTrue(low <= mean <= high and rhat <= 1.01 and ess >= 400)

    def test_sets_give_the_same_bytes_and_other_numbers_are_kept(self) -> None:
        """One photo has no hint, which is too few to refit that kind. All have 100 rows."""
        self.cutout("calibrate", "in", *PHOTOS, "--rows=600", "-o", "p.json")
        bands = json.dumps({"images": "in", "truth": "truth", "trimaps": "bands"})
        stray = json.dumps({"images": "in/0.png", "truth": "truth"})
        write("sets.jsonl", "\ufeff" + "\r\n\r\n".join([bands, bands, stray]))
        piped = self.cutout("calibrate", "--sets=sets.jsonl", "--rows=700", "-o", "-", says="the hint none keeps")
        self.assertEqual(piped.data, Path("p.json").read_bytes())

        fitted, builtin = models("p.json"), models(ROOT / "assets/profile.json")
        self.assertNotEqual(fitted["band"].pop("rounds"), builtin["band"].pop("rounds"))
        self.assertEqual(fitted, builtin)

    def test_a_fit_that_has_not_converged_is_not_written(self) -> None:
        self.cutout("calibrate", *PHOTOS, "-o", "p.json", "--samples=10", "--draws=d", code=1, says="not converged")
        self.assertFalse(Path("p.json").exists())
        self.assertEqual({record["round"] for record in records("d")}, {1})

    def test_files_are_kept(self) -> None:
        write("p.json", BLANK.read_bytes())
        self.cutout("calibrate", *PHOTOS, "-o", "p.json", code=4, says="--force")
        self.cutout("calibrate", *PHOTOS, "-o", "truth/0.mask.png", "--force", code=4, says="input")
        self.cutout("calibrate", *PHOTOS, "-o", "p.json", "--profile=p.json", "--force", code=4, says="input")
        self.cutout("calibrate", *PHOTOS, "-o", "q.json", "--draws=./q.json", code=2, says="both")
        self.assertEqual(Path("p.json").read_bytes(), BLANK.read_bytes())

    def test_bad_input_is_named(self) -> None:
        self.cutout("calibrate", "in", "-o", "p.json", code=2, says="--truth")
        self.cutout("calibrate", *PHOTOS, code=2, says="-o PROFILE")
        self.cutout("calibrate", "absent", "--truth=truth", "-o", "p.json", code=1, says="absent: No such file")
        write("other/x.png", trimap())
        self.cutout("calibrate", "in", "--truth=other", "-o", "p.json", code=1, says="no photo has a truth")
        self.cutout("calibrate", *PHOTOS, "--trimaps=other", "-o", "p.json", code=1, says="no trimap named 0")
        write("sets", '{"images": "in", "truth": "truth", "trimap": "bands"}')
        self.cutout("calibrate", "--sets=sets", "-o", "p.json", code=1, says="sets:1: not a JSON object")
        write("truth/1.mask.png", png(lambda x, y: [0], 5, 4))
        self.cutout("calibrate", *PHOTOS, "-o", "p.json", code=1, says="1.mask.png is 5x4, but the photo is 96x64")
        self.assertFalse(Path("p.json").exists())
