"""A benchmark's result: a figure beside its target."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    figure: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self):
        too_low = self.at_least is not None and self.figure < self.at_least
        too_high = self.at_most is not None and self.figure > self.at_most
        return too_low or too_high

    def __str__(self):
        bounds = (("≥", self.at_least), ("≤", self.at_most))
        target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)
        figure = f"{self.figure:,.0f}" if self.figure >= 1000 else f"{self.figure:.3g}"
        verdict = "MISSED" if self.missed else "ok" if target else ""
        return f"{self.what:<66} {figure:>9} {self.unit:<9} {target:<8} {verdict}".rstrip()
