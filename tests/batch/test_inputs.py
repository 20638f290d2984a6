"""Folders, names, lists and COCO files."""

import json
import os
from pathlib import Path

from cli.program import BOX, HEIGHT, WIDTH, ProgramTest, disc, photo, read, records, tree, trimap, write, write_photos

PAIR = disc(12, centre=24) | disc(12, centre=72)


class Folders(ProgramTest):
    def test_a_folder_as_people_have_it(self) -> None:
        odd = os.fsdecode(b"caf\xe9")
        names = ["A.JPG", "b.jpeg", "sub/b.png", 'it\'s "é" <b>.png', f"{odd}.png", "-x.png", "bare"]
        for name in [*names, "._A.JPG", ".hidden/c.png", "out/earlier.png"]:
            write(f"in/{name}", photo())
        for name in (".DS_Store", "Thumbs.db", "notes.txt"):
            write(f"in/{name}", "not a photo")
        os.symlink("..", "in/sub/loop")
        os.mkfifo("in/pipe")
        result = self.cutout("batch", "in/", "-o", "in/out", "--report", "r.jsonl", says="7 of 7 photos cut out")
        self.assertEqual(set(tree("in/out")), {os.path.splitext(name)[0] + ".png" for name in names} | {"earlier.png"})
        self.assertEqual(result.out, "")
        self.assertNotIn("\r", result.err)
        texts = {f"in/{name}".replace(odd, "caf\\xE9") for name in names}
        self.assertEqual({record["image"] for record in records("r.jsonl")}, texts)
        self.cutout("batch", "in", "-o", "in/out", "--resume", says="7 skipped")

    def test_bad_files_do_not_stop_the_rest(self) -> None:
        write_photos(2)
        write("in/empty.jpg", "")
        write("in/cut.png", photo()[:900])
        write("notes.txt", "a shell's * brings this in")
        os.symlink("gone.png", "in/link.png")
        result = self.cutout("batch", "in", "absent.png", "notes.txt", "-o", "out", "--report", "-", "-q", code=1)
        self.assertEqual(set(tree("out")), {"0.png", "1.png"})
        failed = [record for record in map(json.loads, result.out.splitlines()) if record["status"] == "failed"]
        self.assertEqual({r["image"] for r in failed}, {"in/empty.jpg", "in/cut.png", "in/link.png", "absent.png"})
        for record in failed:
            self.assertIn(record["image"], record["error"])
            self.assertIn(record["error"], result.err)
        self.cutout("batch", "notes.txt", "-o", "out", code=1, says="no photos")

    def test_photos_of_one_name_are_all_kept(self) -> None:
        for name in ("x/a.jpg", "x/a.png", "y/a.png", "y/b.png", "z/b.png", "z/b.mask.png"):
            write(name, photo())
        self.cutout("batch", "x", "y/b.png", "./y/b.png", "-o", "flat")
        self.assertEqual(set(tree("flat")), {"a.jpg.png", "a.png.png", "b.png"})
        self.cutout("batch", "x/a.jpg", "y", "-o", "deep")
        self.assertEqual(set(tree("deep")), {"x/a.png", "y/a.png", "y/b.png"})
        self.cutout("batch", "z", "-o", "clash", "--write", "cutout,mask", code=2, says="both be written as b.mask.png")
        self.assertFalse(Path("clash").exists())

    def test_trimaps_pair_by_name(self) -> None:
        for name in ("a.jpg", "sub/a.jpg", "lonely.jpg", "twice.jpg"):
            write(f"in/{name}", photo())
        for name, radius in (("a.png", 5), ("sub/a.BMP", 9), ("twice.png", 5), ("twice.bmp", 5)):
            write(f"in/hints/{name}", trimap(radius, radius))
        result = self.cutout("batch", "in", "--trimaps", "in/hints", "-o", "out", "--write", "mask,alpha", code=1)
        self.assertEqual(set(tree("out")), {"a.mask.png", "a.alpha.png", "sub/a.mask.png", "sub/a.alpha.png"})
        self.assertEqual((read("out/a.mask.png").subject(), read("out/sub/a.mask.png").subject()), (disc(5), disc(9)))
        self.assertIn("in/lonely.jpg: no trimap named lonely", result.err)
        self.assertIn("twice.bmp and in/hints/twice.png", result.err)

    def test_a_repeated_write_adds_to_the_list(self) -> None:
        write("a.jpg", photo())
        self.cutout("batch", "a.jpg", "-o", "out", "--write=mask", "--write", "rle, outline")
        self.assertEqual(set(tree("out")), {"a.mask.png", "a.rle.json", "a.outline.svg"})

    def test_hints_beside_the_photos(self) -> None:
        write("a.jpg", photo())
        write("a.png", trimap(5, 5))
        self.cutout("batch", "a.jpg", "--trimaps=.", "-o", "out", "--write=mask")
        self.assertEqual(read("out/a.mask.png").subject(), disc(5))
        self.cutout("batch", "a.jpg", "--priors=.", "-o", ".", "--force", code=4, says="a.png is an input")

    def test_results_among_the_hints(self) -> None:
        write("in/a.jpg", photo())
        write("hints/a.png", trimap())
        for folder, kind in (("hints/out", "cutout"), ("hints", "mask")):
            for options in ([], ["--force"], ["--resume", "--grow=1"]):
                line = ["batch", "in", "--trimaps=hints", "-o", folder, "--write", kind, *options]
                self.cutout(*line, says="1 of 1 photo cut out")
        self.assertEqual(set(tree("hints")), {"a.png", "a.mask.png", "out/a.png"})

    def test_results_among_the_photos(self) -> None:
        write("in/a.jpg", photo())
        write("in/b.png", photo())
        for _ in range(2):
            self.cutout("batch", "in", "-o", "in", "--force", code=4, says="in/b.png is an input")
            self.assertEqual(set(tree("in")), {"a.jpg", "a.png", "b.png"})
        self.assertEqual(tree("in")["b.png"], photo())


class Lists(ProgramTest):
    def test_a_list_as_people_save_it(self) -> None:
        write_photos(4)
        write("in/with space .png", photo())
        write(
            "in/list.txt",
            '\ufeffin/0.png\r\n\r\n# a remark\r\n  "in/1.png" \r\n2.png\r\nin/with space .png\r\nin/0.png',
        )
        self.cutout("batch", "--list", "in/list.txt", "-o", "out")
        self.assertEqual(set(tree("out")), {"0.png", "1.png", "2.png", "with space .png"})
        self.cutout("batch", "--list", "-", "-o", "out", stdin=b"in/3.png\n", says="1 of 1")
        self.cutout("batch", "--list", "-", "-o", "out", stdin="in/3.png\n".encode("utf-16"), code=1, says="UTF-8")

    def test_json_lines_bring_their_own_hints(self) -> None:
        write("set/pair.png", photo(subject=PAIR))
        write("set/t.png", trimap(5, 5))
        lines = [
            '{"image": "pair.png", "name": "left", "box": [8, 16, 32.5, 32]}',
            '{"image": "pair.png", "name": "sub/right", "box": ["56", 16, 32, 32], "fill_holes": true, "prior": null}',
            '{"image": "pair.png", "trimap": "t.png"}',
            '{"image": "pair.png", "name": "typo", "bax": [1, 2, 3, 4]}',
            '{"image": "pair.png", "name": "../outside"}',
            '{"image": "pair.png", ',
            '{"box": [1, 2, 3, 4]}',
        ]
        write("set/list.jsonl", "\n".join(lines))
        result = self.cutout(
            "batch", "--list", "set/list.jsonl", "-o", "out", "--write", "mask", code=1, says="4 failed"
        )
        self.assertEqual(set(tree("out")), {"left.mask.png", "sub/right.mask.png", "pair.mask.png"})
        self.assert_close(read("out/left.mask.png").subject(), disc(12, centre=24))
        self.assert_close(read("out/sub/right.mask.png").subject(), disc(12, centre=72))
        self.assertEqual(read("out/pair.mask.png").subject(), disc(5))
        for cause in (':4: "bax"', ':5: "name"', ":6: ", ':7: the entry needs "image"'):
            self.assertIn("list.jsonl" + cause, result.err)


def decode_runs(counts: str) -> set[tuple[int, int]]:
    runs: list[int] = []
    value = shift = 0
    for group in (ord(letter) - 48 for letter in counts):
        value, shift = value | (group & 31) << shift, shift + 5
        if not group & 32:
            runs.append(value - (1 << shift if group & 16 else 0) + (runs[-2] if len(runs) > 2 else 0))
            value = shift = 0
    flat = [run % 2 for run, length in enumerate(runs) for _ in range(length)]
    return {divmod(i, HEIGHT) for i, inside in enumerate(flat) if inside}


class Coco(ProgramTest):
    def test_boxes_in_and_masks_out(self) -> None:
        write("in/pair.png", photo(subject=PAIR))
        annotations = [
            {"id": 7, "image_id": 3, "bbox": [8.07, 16, 32, 32], "segmentation": [], "category_id": 1},
            {"id": 8, "image_id": 3, "bbox": [56, 16, 32, 32], "iscrowd": 0},
            {"id": 9, "image_id": 3, "bbox": [0, 0, 9, 9], "iscrowd": 1},
        ]
        images = [{"id": 3, "file_name": "pair.png", "width": WIDTH, "height": HEIGHT}]
        document = {"info": {"by": "é"}, "images": images, "annotations": annotations}
        write("boxes.json", json.dumps(document))
        self.cutout("batch", "in", "--coco", "boxes.json", "-o", "out", "--shard", "1/2", says="without --shard")
        self.cutout("batch", "in", "--coco", "boxes.json", "-o", "out", "--resume", says="1 skipped")

        text = Path("out/boxes.json").read_text(encoding="utf-8")
        self.assertIn("8.07,", text)
        result = json.loads(text)
        for given, found, centre in zip(annotations, result["annotations"], (24, 72), strict=False):
            mask = decode_runs(found["segmentation"]["counts"])
            self.assert_close(mask, disc(12, centre))
            given |= {"segmentation": found["segmentation"] | {"size": [HEIGHT, WIDTH]}, "area": len(mask)}
        self.assertEqual(result, document)

    def test_refusals(self) -> None:
        write("a.png", photo())
        box = json.loads(f"[{BOX}]")
        annotations = [{"image_id": 1, "bbox": box}, {"image_id": 2, "bbox": box}, {"image_id": 1, "bbox": [1]}]
        images = [{"id": 1, "file_name": "a.png", "width": HEIGHT, "height": WIDTH}]
        write("boxes.json", json.dumps({"images": images, "annotations": annotations}))
        result = self.cutout("batch", "--coco", "boxes.json", "-o", "out", code=1, says="3 failed")
        for cause in ("says 64x96, but the upright photo is 96x64", "image '2'", '"bbox" of annotation 3'):
            self.assertIn(cause, result.err)
        self.cutout("batch", "--coco", "boxes.json", "-o", ".", "--force", code=4, says="is an input")
        self.cutout("batch", "--list", "boxes.json", "-o", "out", code=2, says="--coco")
