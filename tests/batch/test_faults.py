"""Kills, signals, full disks and lost devices."""

import json
import os
import shutil
import signal
import subprocess

from cli.program import BOX, ProgramTest, command_line, photo, records, tree, write, write_photos

BATCH = ["batch", "in", "--box", BOX, "--write", "cutout,mask"]
TWO_DEVICES = {"POCL_DEVICES": "pthread pthread"}


class Faults(ProgramTest):
    def whole_run(self, count: int, *options: str) -> dict[str, bytes]:
        write_photos(count)
        self.cutout(*BATCH, "-o", "whole", *options)
        return tree("whole")

    def assert_resumes(self, whole: dict[str, bytes]) -> None:
        self.assertLessEqual(tree("out").items(), whole.items())
        self.cutout(*BATCH, "-o", "out", "--resume", "--report", "out/r.jsonl")
        self.assertEqual(tree("out"), whole)
        self.assertEqual(len({record["image"] for record in records("out/r.jsonl")}), len(whole) // 2)
        shutil.rmtree("out")

    def test_a_kill_or_a_full_disk_in_each_kind_of_write(self) -> None:
        whole = self.whole_run(2)
        for count in range(5):  # the roster, the journal, two results and the report
            for fault, code, says in (("FAULT_KILL", -signal.SIGKILL, ""), ("FAULT_FULL", 4, "No space left")):
                line = [*BATCH, "-o", "out", "--jobs=1", "--report=out/r.jsonl"]
                self.cutout(*line, code=code, says=says, **{fault: str(count)})
                self.assert_resumes(whole)

    def test_signals(self) -> None:
        whole = self.whole_run(3)
        for number in (signal.SIGINT, signal.SIGTERM):
            os.mkfifo("z.png")  # sorts last, and never opens
            write("list", '{"image": "z.png"}')
            line = command_line(*BATCH, "--list=list", "-o", "out", "--report=-")
            signal.signal(signal.SIGINT, signal.default_int_handler)  # a child would inherit its being ignored
            with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
                self.assertEqual(json.loads(process.stdout.readline())["status"], "ok")
                process.send_signal(number)
                self.assertIn("--resume", process.communicate(timeout=60)[1])
            self.assertEqual(process.returncode, -number)
            self.assertEqual([name for name in os.listdir("out") if name.endswith(".tmp")], [])
            os.remove("z.png")
            self.assert_resumes(whole)

    def test_a_folder_that_cannot_be_made(self) -> None:
        write("in/a.png", photo())
        self.cutout("batch", "in", "-o", "in/a.png/out", code=4, says="in/a.png/out")

    def test_a_lost_device_is_reported(self) -> None:
        whole = self.whole_run(4)
        self.cutout(*BATCH, "-o", "out", code=3, says="is lost: OpenCL failed", FAULT_LOSE="20")
        self.assert_resumes(whole)
        self.cutout(*BATCH, "-o", "out", "--timeout=2", code=3, says="no progress in 2 s", FAULT_HANG="0")
        self.assert_resumes(whole)

    def test_one_failed_launch_costs_one_photo(self) -> None:
        whole = self.whole_run(3)
        result = self.cutout(*BATCH, "-o", "out", code=3, says="2 of 3 photos cut out", FAULT_GLITCH="5")
        self.assertNotIn("lost", result.err)
        self.assert_resumes(whole)

    def test_two_devices_share_the_work_and_one_takes_over(self) -> None:
        listed = map(json.loads, self.cutout("devices", "--json", **TWO_DEVICES).out.splitlines())
        pair = [device["index"] for device in listed if device["kind"] == "cpu"][:2]
        whole = self.whole_run(6, "--device=cpu")
        line = [*BATCH, f"--device={pair[0]},{pair[1]}", "--jobs=4"]
        self.cutout(*line, "-o", "both", "--report=r.jsonl", **TWO_DEVICES)
        self.assertEqual({record["device_index"] for record in records("r.jsonl")}, set(pair))
        self.cutout(*line, "-o", "one", says="is lost", FAULT_LOSE="20", **TWO_DEVICES)
        self.cutout(*line, "-o", "hung", "--jobs=1", "--timeout=5", says="no progress", FAULT_HANG="20", **TWO_DEVICES)
        self.assertEqual((tree("both"), tree("one"), tree("hung")), (whole, whole, whole))
