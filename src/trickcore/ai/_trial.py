"""How a model did against Expert with none."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Trial:
    """A match at the end of training: Expert with the new model, against Expert with none."""

    rules: str
    """Which of the model's rules it was for, in words."""
    deals: int
    """Each was played from both sides."""
    score: float
    """As in a :class:`~trickcore.Report`."""
    interval: tuple[float, float]
    """The score's 95% interval."""
    payoff: float
    """The mean for a deal. In rules with a stock and no stages, the luck of the draws is taken out."""
    margin: float
    """Half of the payoff's 95% interval."""
    helps: bool
    """Whether the payoff was clearly above 0. If not, Expert does without the model in those rules."""

    def __str__(self) -> str:
        low, high = self.interval
        verdict = "It helps." if self.helps else "It was not shown to help, so Expert will not use it."
        return (
            f"{self.rules}: against Expert with no model it scores {self.score:.1%} "
            f"({low:.1%} to {high:.1%}), with a payoff of {self.payoff:+.2f} ± {self.margin:.2f}, "
            f"over {self.deals:,} deal{'s' * (self.deals != 1)}. {verdict}"
        )


Trial.__module__ = "trickcore.ai"
