"""cutout eval on folders as batch and people leave them."""

import json

from cli.program import ProgramTest, png, write


def left_of(edge: int, inside: tuple[int, ...] = (255,)) -> bytes:
    return png(lambda x, y: inside if x < edge else [0] * len(inside))


class Eval(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        write("truth/a.png", left_of(48))
        write("truth/sub/b_mask.png", left_of(24))
        write("out/a.mask.png", left_of(48))
        write("out/a.png", left_of(3))
        write("out/sub/b.png", left_of(48, (9, 9, 9, 255)))

    def test_each_photo_and_the_mean(self) -> None:
        rows = [line.split(maxsplit=3) for line in self.cutout("eval", "out", "--truth", "truth").out.splitlines()]
        self.assertEqual(rows[1], ["100.00", "0.00", "100.00", "a"])
        self.assertEqual(rows[2], ["50.00", "25.00", "0.00", "sub/b"])
        self.assertEqual(rows[3:], [["75.00", "12.50", "50.00", "mean of all 2"]])

    def test_trimaps_narrow_the_error_to_the_undecided(self) -> None:
        for name in ("a", "sub/b"):
            write(f"hints/{name}.png", png(lambda x, y: [255 if x < 12 else 128 if x < 60 else 0]))
        lines = self.cutout("eval", "out", "--truth=truth", "--trimaps=hints", "--json").out.splitlines()
        scores = [(record["name"], record["photos"], record["error"]) for record in map(json.loads, lines)]
        self.assertEqual(scores, [("a", 1, 0), ("sub/b", 1, 50), (None, 2, 25)])

    def test_a_truth_without_a_mask_is_mentioned(self) -> None:
        write("truth/c.png", left_of(9))
        self.assertIn("mean of all 2", self.cutout("eval", "out", "--truth=truth", says="c.png has no mask").out)

    def test_bad_masks_fail_and_the_rest_are_scored(self) -> None:
        write("out/c.mask.png", left_of(9))
        write("out/d.png", png(lambda x, y: [0], 5, 4))
        write("truth/d.png", left_of(9))
        result = self.cutout("eval", "out", "--truth=truth", code=1, says="c.mask.png has no truth")
        self.assertIn("is 5x4, but the truth is 96x64", result.err)
        self.assertIn("mean of all 2", result.out)

    def test_nothing_to_score(self) -> None:
        write("empty/notes.txt", "")
        self.cutout("eval", "empty", "--truth=truth", code=1, says="no masks")
        self.cutout("eval", "out", "--truth=absent", code=1, says="absent")
        self.cutout("eval", "out", code=2, says="--truth")
