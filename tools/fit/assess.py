"""What the model's parts are worth: cross-validation between sets, leaving out cues, and the per-photo update.

Rounds are refitted at their posterior mode, which is quicker than sampling and all but the same.
"""

from collections.abc import Iterable
from statistics import mean

from examples import error, for_fitting, load_kind, overlap
from fitting import PROFILE, Fitter, parser

from engine import ALWAYS, KINDS, NEVER, Engine, Example

CUE_GROUPS = {
    "Random walks": "walk walk_length soft_walk core_walk core_walk_length",
    "Geodesic distances": "from_background geodesic core_geodesic from_core colour_geodesic ratio_geodesic",
    "Plain distances": "plain_from_background plain_from_foreground plain_distance labelled distance depth "
    "centred_distance centred_where_even centred_previous",
    "Likeness of regions": "like_background like_foreground like_frame like_near_background like_near_frame "
    "nearest_outside nearest_in_row commonness scatter like_near_subject like_near_core discriminant",
    "Place and looks": "surface_radius surface_extent surface_outside radius height lightness greenness chroma_detail "
    "level_texture",
    "Shape": "blurred widely_blurred row_need column_rank star over_subject outlying subject_size",
    "Search": "search",
    "Colour of pixels": "colour colour_near colour_far colour_in_doubt placed_colour local_mix local_mix_in_doubt",
    "Smoothing along edges": "previous_sharp previous_near previous_far previous_blurred previous_on_edges edge",
}


def scores(fitter: Fitter, kind: str, examples: list[Example], update: int = NEVER) -> list[float]:
    """Error where the hint bounds the subject, else IoU."""
    measure = error if kind in ("box", "band") else overlap

    def score(engine: Engine, example: Example) -> float:
        return measure(example, engine.mask(example, fitter.profile, update))

    return fitter.each(score, examples)


def print_row(label: str, values: Iterable[float]) -> None:
    print(f"| {label} | " + " | ".join(f"{value:.2f}" for value in values) + " |", flush=True)


def cross_validate(fitter: Fitter, kind: str, examples: list[Example]) -> None:
    for group in dict.fromkeys(example.group for example in examples):
        others = for_fitting([example for example in examples if example.group != group])
        fitter.fit_boundary(kind, others)
        fitter.fit_rounds(kind, others)
        for task in dict.fromkeys(example.task for example in examples if example.group == group):
            print_row(task, [mean(scores(fitter, kind, [example for example in examples if example.task == task]))])


def without_cues(fitter: Fitter, kind: str, examples: list[Example], cues: str) -> float:
    fitter.fit_rounds(kind, for_fitting(examples), frozenset(cues.split()))
    return mean(scores(fitter, kind, examples))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("part", choices=("sets", "cues", "update"))
    args = arguments.parse_args()
    fitter = Fitter(args.build)
    fitter.load(PROFILE)
    examples = {kind: load_kind(args.data, kind) for kind in KINDS}
    if args.part == "sets":
        print("| Task | Fitted on the other sets |")
        for kind in KINDS:
            cross_validate(fitter, kind, examples[kind])
        return
    print("| | " + " | ".join(KINDS) + " |")
    if args.part == "cues":
        for label, cues in {"All cues": "", **CUE_GROUPS}.items():
            print_row(label, (without_cues(fitter, kind, examples[kind], cues) for kind in KINDS))
    else:
        for label, update in (("No update", NEVER), ("Update", ALWAYS)):
            print_row(label, (mean(scores(fitter, kind, examples[kind], update)) for kind in KINDS))


if __name__ == "__main__":
    main()
