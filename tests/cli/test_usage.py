"""Help, wrong usage, devices, and the generated pages."""

import json
import re
import subprocess
from pathlib import Path

from cli.program import ROOT, ProgramTest, photo, tree, write


class Usage(ProgramTest):
    def commands(self) -> list[str]:
        return re.findall(r"^  ([a-z]+)  +\w", self.cutout("--help").out, re.MULTILINE)

    def flags(self, command: str) -> set[str]:
        return set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", self.cutout(command, "--help").out, re.MULTILINE))

    def test_wrong_usage_gets_one_line_that_names_the_cause(self) -> None:
        write("a.png", photo())
        for line, cause in [
            ("frobnicate", "not a command"),
            ("a.png", "put segment or batch before it"),
            ("--quiet segment", "comes before --quiet"),
            ("segment", "usage: cutout segment IMAGE"),
            ("segment a.png b.png", "'b.png' is one argument too many"),
            ("segment a.png --nonsense", "no option --nonsense"),
            ("segment a.png -z", "no option -z"),
            ("segment a.png --resume", "no option --resume"),
            ("segment a.png --box", "--box needs a value"),
            ("segment a.png --crop=1", "--crop takes no value"),
            ("segment a.png --box 1,2,3", "X,Y,W,H"),
            ("segment a.png --edge soft", "auto or hard or full"),
            ("segment a.png --background #12345", "#rrggbb"),
            ("segment a.png --device fast", "gpu|cpu|N"),
            ("segment a.png --device 0,1", "only batch"),
            ("segment a.png --margin 5", "needs --crop or --canvas"),
            ("segment a.png -o a.xyz", "png"),
            ("segment a.png -o b.png --mask ./b.png", "both the cutout and the mask"),
            ("segment a.png -o - --json", "standard output"),
            ("segment - --trimap -", "standard input"),
            ("batch a.png", "-o DIR"),
            ("batch -o out", "needs photos"),
            ("batch a.png -o out --shard 3/3", "from 0 to N - 1"),
            ("batch a.png -o out --jobs 0", "from 1"),
            ("batch a.png -o out --write mask,matte", "cutout,mask,alpha"),
            ("batch . -o out --trimaps .", "both the photos and their hints"),
            ("report", "usage: cutout report"),
        ]:
            with self.subTest(line):
                result = self.cutout(*line.split(), code=2, says=cause)
                self.assertEqual((result.out, result.err.count("\n")), ("", 1))
        self.cutout(code=2, says="Usage")
        self.assertEqual(list(tree(".")), ["a.png"])

    def test_without_a_driver(self) -> None:
        write("a.png", photo())
        Path("none").mkdir()
        bare = {"OCL_ICD_VENDORS": "none", "OCL_ICD_FILENAMES": ""}
        for line in ("devices", "segment a.png", "batch a.png -o out"):
            self.cutout(*line.split(), code=3, says="pocl-opencl-icd", **bare)
        self.assertRegex(self.cutout("--version", **bare).out, r"^cutout \d+\.\d+\.\d+\n$")
        self.assertIn("--trimap", self.cutout("segment", "--help", **bare).out)

    def test_devices(self) -> None:
        devices = [json.loads(line) for line in self.cutout("devices", "--json").out.splitlines()]
        self.assertEqual([device["chosen"] for device in devices].count(True), 1)
        self.assertIn(devices[0]["name"], self.cutout("devices", "--device", 99, code=3, says="no device 99").out)

    def test_the_manual_and_the_docs_cover_every_flag(self) -> None:
        manual = self.cutout("manual", "man").out.replace("\\-", "-")
        docs = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
        self.assertIn("segment", self.commands())
        for flag in set().union(*map(self.flags, self.commands())):
            self.assertTrue(flag in manual, f"the manual lacks {flag}")
        for flag in self.flags("segment") | self.flags("batch"):
            self.assertTrue(flag in docs, f"the docs lack {flag}")

    def test_bash_completes(self) -> None:
        write("completion", self.cutout("manual", "bash").out)
        write("folder/file", "")

        def offers(*words: str) -> set[str]:
            script = """source completion; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                        _cutout cutout "${@: -1}" "${@: -2:1}"; printf '%s\\n' "${COMPREPLY[@]}" """
            return set(subprocess.check_output(["bash", "-c", script, "bash", "cutout", *words], text=True).split())

        self.assertEqual(offers("seg"), {"segment"})
        self.assertEqual(offers("batch", "--"), self.flags("batch"))
        self.assertEqual(offers("segment", "--edge", ""), {"auto", "hard", "full"})
        self.assertEqual(offers("batch", "-o", ""), {"folder"})
        self.assertEqual(offers("segment", "--crop", ""), {"folder", "completion"})
